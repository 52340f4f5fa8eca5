// node run.mjs TASK STDLIB NAME=FOLDER…: runs a task of tasks.py in Pyodide, with each folder at /NAME.
// A plain task sees the bare interpreter, as the page first does. An async task sees the whole of Pyodide.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import create from "pyodide/pyodide.asm.mjs";

const [task, stdLibURL, ...mounts] = process.argv.slice(2);
const tasks = readFileSync(new URL("tasks.py", import.meta.url), "utf8");

function end(failed, message) {
  if (failed) console.error(message);
  process.exit(failed ? 1 : 0);
}

async function createPyodideModule(settings) {
  const core = await create(settings);
  for (const mount of mounts) {
    const [, name, root] = mount.match(/^(\w+)=(.*)$/);
    core.FS.mkdir(`/${name}`);
    core.FS.mount(core.FS.filesystems.NODEFS, { root }, `/${name}`);
  }
  if (!tasks.includes(`async def ${task}(`)) end(...core.API.rawRun(`${tasks}\n${task}()`));
  return core;
}

// Bytecode without column numbers is a tenth smaller.
const pyodide = await loadPyodide({ stdLibURL, createPyodideModule, args: ["-S", "-X", "no_debug_ranges"] });
await pyodide.runPythonAsync(`${tasks}\nawait ${task}()`).catch((error) => end(true, error.message));
