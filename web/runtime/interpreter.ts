// Pyodide, started from our own parts (tools/parts.py makes them). It runs in the worker, and under Node in tests.

import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import type { Packet } from "./wire";

export type GetPart = <T>(name: string, read: (response: Response) => Promise<T>) => Promise<T>;
type CreateModule = NonNullable<PyodideConfig["createPyodideModule"]>;
type Files = Record<string, Uint8Array>;

const unzip = async (response: Response) => unzipSync(new Uint8Array(await response.arrayBuffer()));

function write(fs: PyodideAPI["FS"], files: Files): void {
  for (const [path, bytes] of Object.entries(files)) {
    fs.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
    fs.writeFile(`/${path}`, bytes, { canOwn: true });
  }
}

/** Pyodide would fetch and compile its own copy, and hang if that failed. */
function withCompiled(create: CreateModule, wasm: WebAssembly.Module, onError: (error: unknown) => void): CreateModule {
  const failure = Symbol("error marker");
  return (settings) =>
    create({
      ...settings,
      instantiateWasm(imports, done) {
        imports.env.Jsv_GetError_import = () => failure;
        imports.env.JsvError_Check = (value: unknown) => value === failure;
        WebAssembly.instantiate(wasm, imports).then((instance) => done(instance, wasm), onError);
        return {};
      },
    });
}

/** `config` tells Pyodide where to find nothing: it insists on reading two files that we bring ourselves. */
export async function openPython(get: GetPart, config: PyodideConfig): Promise<PyodideAPI> {
  const [wasm, create, native, modules] = await Promise.all([
    get("python", (response) => WebAssembly.compileStreaming(response)),
    get("glue", async (response) => new Function(`${await response.text()};return glue.default`)()),
    get("numpy", unzip),
    get("modules", unzip),
  ]);
  const pyodide = await new Promise<PyodideAPI>((resolve, reject) => {
    loadPyodide({
      ...config,
      createPyodideModule: withCompiled(create, wasm, reject),
      lockFileContents: new TextDecoder().decode(modules["lib/lock.json"]),
      env: { PYTHONPATH: "/lib/python" },
      fsInit: async (fs) => write(fs, { ...native, ...modules }),
    }).then(resolve, reject);
  });
  pyodide.runPython("import guest");
  return pyodide;
}

export async function addPart(pyodide: PyodideAPI, get: GetPart, name: string): Promise<void> {
  const files = await get(name, unzip);
  write(pyodide.FS, files);
  const wheels = Object.keys(files).filter((path) => path.endsWith(".whl"));
  if (wheels.length && !pyodide.FS.analyzePath("/lib/python/micropip").exists) await addPart(pyodide, get, "readers");
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  if (wheels.length) {
    const urls = JSON.stringify(wheels.map((path) => `emfs:/${path}`));
    await pyodide.runPythonAsync(`import micropip; await micropip.install(${urls}, deps=False)`);
  }
}

/** Python's reply, or the name of the part to add before asking again. */
export function ask(pyodide: PyodideAPI, { text, buffers }: Packet): Packet | string {
  const guest = pyodide.globals.get("guest");
  const incoming = pyodide.toPy(buffers);
  try {
    const reply = guest.respond(text, incoming);
    if (typeof reply === "string") return reply;
    const [replyText, replyBuffers] = reply.toJs();
    reply.destroy();
    return { text: replyText, buffers: replyBuffers };
  } finally {
    incoming.destroy();
    guest.destroy();
  }
}
