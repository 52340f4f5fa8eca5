// Python's memory once it has started and made its imports. The build does that work, and the page copies the result.
//
// An image is 32-bit words: the addresses that `link` gave, the memory's size, and the blocks that starting Python
// changed, each after its place. An unchanged word is stored as SAME, so what Pyodide learnt of the browser stays.

import type { Core } from "./core";

const SAME = 0xabababab;
const BLOCK = 4096;

export function capture(addresses: number[], before: Uint32Array, after: Uint32Array): Uint32Array {
  if (after.includes(SAME)) throw new Error("Python's memory holds the word that stands for no change.");
  const changes = after.map((word, place) => (word === (before[place] ?? 0) ? SAME : word));
  const words = [...addresses, after.length];
  for (let start = 0; start < changes.length; start += BLOCK) {
    const block = changes.subarray(start, start + BLOCK);
    if (block.some((word) => word !== SAME)) words.push(start, ...block);
  }
  return Uint32Array.from(words);
}

export function restore(core: Core, addresses: number[], image: Uint32Array): void {
  if (addresses.some((address, place) => address !== image[place]))
    throw new Error(`NumPy was linked at ${addresses}, not at ${image.subarray(0, addresses.length)}.`);
  const size = image[addresses.length];
  if (size > core.HEAPU32.length) core.growMemory(4 * size);
  const memory = core.HEAPU32;
  for (let at = addresses.length + 1; at < image.length; ) {
    const start = image[at++];
    for (let place = start; place < start + BLOCK; place++, at++)
      if (image[at] !== SAME) memory[place] = image[at];
  }
}
