// Pyodide, started from our own parts (tools/parts.py makes them). It runs in the worker, and under Node in tests.
//
// A third of Pyodide's start goes on its bridge to JavaScript, which imports asyncio and much else. Only micropip
// needs that. So we hold loadPyodide once the interpreter is up, talk to guest.py through files, and let it finish
// when the first wheel is wanted.

import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import type { Packet } from "./wire";

/** Fetches a part, once `after` has settled, and gives its bytes to `read`. */
export type GetPart = <T>(
  name: string,
  read: (response: Response) => Promise<T>,
  after?: Promise<unknown>,
) => Promise<T>;
type CreateModule = NonNullable<PyodideConfig["createPyodideModule"]>;
type Files = Record<string, Uint8Array>;

interface Emscripten {
  FS: PyodideAPI["FS"];
  API: { rawRun(code: string): [failed: number, errorOutput: string] };
}

/** An exception that Python raised and survived. */
export class PythonError extends Error {}

const LIBRARY = "/lib/python";
const unzip = async (response: Response) => unzipSync(new Uint8Array(await response.arrayBuffer()));
const utf8 = new TextDecoder();

function write(fs: Emscripten["FS"], files: Files): void {
  const folders = new Set(Object.keys(files).map((path) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) fs.mkdirTree(`/${folder}`);
  for (const [path, bytes] of Object.entries(files)) fs.writeFile(`/${path}`, bytes, { canOwn: true });
}

/** Giving each of OpenGL's 270 functions an address would compile a small module for each. */
function withoutOpenGl(addresses: Record<string, unknown>): Record<string, unknown> {
  const none = new WebAssembly.Global({ value: "i32", mutable: true }, 0);
  return new Proxy(addresses, {
    get: (all, name: string) => (name.startsWith("emscripten_gl") ? none : all[name]),
  });
}

export class Interpreter {
  private constructor(
    private readonly core: Emscripten,
    private readonly wholePyodide: () => Promise<PyodideAPI>,
  ) {}

  /** `nowhere` tells Pyodide where to find nothing: it insists on reading two files that we bring ourselves. */
  static async open(get: GetPart, nowhere: PyodideConfig): Promise<Interpreter> {
    const first = Promise.all([
      get("python", (response) => WebAssembly.compileStreaming(response)),
      get<CreateModule>("glue", async (response) =>
        new Function(`${await response.text()};return glue.default`)(),
      ),
      get("modules", unzip),
    ]);
    // NumPy comes last, so that on a slow link the interpreter starts while it downloads.
    const [numpy, python] = await Promise.all([
      get("numpy", unzip, first),
      first.then(([wasm, create, modules]) => Interpreter.start(wasm, create, modules, nowhere)),
    ]);
    write(python.core.FS, numpy);
    python.run("import guest");
    return python;
  }

  private static start(
    wasm: WebAssembly.Module,
    create: CreateModule,
    modules: Files,
    nowhere: PyodideConfig,
  ) {
    const marker = Symbol("error");
    return new Promise<Interpreter>((resolve, reject) => {
      const pyodide = loadPyodide({
        ...nowhere,
        args: ["-S"],
        env: { PYTHONPATH: LIBRARY },
        lockFileContents: utf8.decode(modules["lib/lock.json"]),
        fsInit: async (fs) => write(fs, modules),
        async createPyodideModule(settings) {
          const core = await create({
            ...settings,
            // Pyodide's own version fetches the file, and hangs if that fails.
            instantiateWasm(imports, done) {
              imports.env.Jsv_GetError_import = () => marker;
              imports.env.JsvError_Check = (value: unknown) => value === marker;
              imports["GOT.func"] = withoutOpenGl(imports["GOT.func"]);
              WebAssembly.instantiate(wasm, imports)
                .then((instance) => done(instance, wasm))
                .catch(reject);
              return {};
            },
          });
          return new Promise((finish) => {
            const whole = () => {
              finish(core);
              return pyodide;
            };
            resolve(new Interpreter(core as unknown as Emscripten, whole));
          });
        },
      });
      pyodide.catch(reject);
    });
  }

  /** Python's reply, or the name of the part to add before asking again. */
  ask({ text, buffers }: Packet): Packet | string {
    this.core.FS.writeFile("/tmp/text", new TextEncoder().encode(text), { canOwn: true });
    for (const [index, bytes] of buffers.entries())
      this.core.FS.writeFile(`/tmp/${index}`, bytes, { canOwn: true });
    const traceback = this.run(`guest.respond(${buffers.length})`);
    const { needs, error, count } = JSON.parse(utf8.decode(this.take("outcome")));
    if (error) throw new PythonError(traceback || error);
    if (needs) return needs;
    return {
      text: utf8.decode(this.take("text")),
      buffers: Array.from({ length: count }, (_, index) => this.take(index)),
    };
  }

  async add(name: string, get: GetPart): Promise<void> {
    const { FS } = this.core;
    const wheel = name !== "readers" && name !== "rest";
    const names = wheel && !FS.analyzePath(`${LIBRARY}/micropip`).exists ? [name, "readers"] : [name];
    const files: Files = Object.assign({}, ...(await Promise.all(names.map((each) => get(each, unzip)))));
    write(FS, files);
    this.run("import sys; sys.path_importer_cache.clear()");
    if (!wheel) return;
    const wheels = Object.keys(files).flatMap((path) => (path.endsWith(".whl") ? `emfs:/${path}` : []));
    const pyodide = await this.wholePyodide();
    await pyodide.runPythonAsync(`
      import micropip, site
      await micropip.install(${JSON.stringify(wheels)}, deps=False)
      site.addsitepackages(None)
    `);
  }

  /** Gives what the code wrote to standard error. */
  run(code: string): string {
    const [failed, errorOutput] = this.core.API.rawRun(code);
    if (failed) throw new Error(errorOutput);
    return errorOutput;
  }

  private take(name: string | number): Uint8Array<ArrayBuffer> {
    const bytes = this.core.FS.readFile(`/tmp/${name}`);
    this.core.FS.unlink(`/tmp/${name}`);
    return bytes as Uint8Array<ArrayBuffer>;
  }
}
