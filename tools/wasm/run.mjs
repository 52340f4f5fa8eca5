// node run.mjs TASK STDLIB NAME=FOLDER…: runs a task of tasks.py in Pyodide, with each folder at /NAME.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [task, stdLibURL, ...mounts] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL });
for (const mount of mounts) {
  const [, name, folder] = mount.match(/^(\w+)=(.*)$/);
  pyodide.mountNodeFS(`/${name}`, folder);
}
try {
  pyodide.runPython(readFileSync(new URL("tasks.py", import.meta.url), "utf8"));
  await pyodide.runPythonAsync(`await ${task}()`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
