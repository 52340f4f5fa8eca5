// node trim.mjs FOLDER LIBRARY.so…: writes python.wasm and glue.js, Pyodide without the exports that nobody uses.
// Pyodide exports some 8,000 C symbols for any extension that might come. Ours are known, and each export costs
// bytes in both files and time at every start.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";

const [folder, ...libraries] = process.argv.slice(2);
const stock = (name) => readFileSync(`node_modules/pyodide/${name}`);
const wasm = stock("pyodide.asm.wasm");
const glue = stock("pyodide.asm.mjs").toString();

// For each export the glue declares a variable, in one long list, and then assigns it.
const DECLARATIONS = /(?<=var )[\w,]+(?=;function assignWasmExports\()/;
const ASSIGNMENT = /\w+=Module\["\w+"\]=wasmExports\["(\w+)"\](?:\.value>>>0)?;?/g;

const elsewhere = glue.replace(DECLARATIONS, "").replace(ASSIGNMENT, "") + stock("pyodide.mjs");
const used = new Set(elsewhere.match(/\w+/g));
for (const bytes of [wasm, ...libraries.map((path) => readFileSync(path))]) {
  for (const { name } of WebAssembly.Module.imports(new WebAssembly.Module(bytes))) used.add(name);
}
const unused = new Set();
for (const [, name] of glue.matchAll(ASSIGNMENT))
  if (!used.has(name) && !used.has(`_${name}`)) unused.add(name);

const trimmed = glue
  .replace(DECLARATIONS, (list) => list.split(",").filter((variable) => !unused.has(variable.slice(1))))
  .replace(ASSIGNMENT, (assignment, name) => (unused.has(name) ? "" : assignment));
// A script to evaluate, since a worker without an origin cannot import it.
const { code } = transformSync(trimmed, {
  format: "iife",
  globalName: "glue",
  minifyWhitespace: true,
  treeShaking: false,
  define: { "import.meta.url": '"file:///glue.js"' },
});
writeFileSync(join(folder, "glue.js"), code);

// A WebAssembly file is 8 bytes and then sections: an id, a size and the contents. Numbers are LEB128.
const EXPORT_SECTION = 7;
let at = 8;

function readNumber() {
  const byte = wasm[at++];
  return byte < 128 ? byte : byte - 128 + 128 * readNumber();
}
const numberBytes = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...numberBytes(value >> 7)]);

while (wasm[at++] !== EXPORT_SECTION) {
  const size = readNumber();
  at += size;
}
const before = wasm.subarray(0, at);
readNumber();
const kept = [];
for (let count = readNumber(); count > 0; count--) {
  const start = at;
  const length = readNumber();
  const name = wasm.toString("utf8", at, at + length);
  at += length + 1; // then its kind and its index
  readNumber();
  if (!unused.has(name)) kept.push(wasm.subarray(start, at));
}
const section = Buffer.concat([Buffer.from(numberBytes(kept.length)), ...kept]);
const pieces = [before, Buffer.from(numberBytes(section.length)), section, wasm.subarray(at)];
writeFileSync(join(folder, "python.wasm"), Buffer.concat(pieces));
