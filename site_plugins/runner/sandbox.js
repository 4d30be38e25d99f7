// One Pyodide, in a worker. Deno's permissions are the sandbox; we also hide Deno, so that Pyodide takes this for
// a browser's worker, and what fails for the reader, such as os.system, fails here in the same way.
import { pathToFileURL } from "node:url";

const HOST_POWERS = ["Deno", "process", "Buffer", "global", "caches", "Worker", "prompt"];
const NEWLINE = 10;

/** @type {import("pyodide").PyodideAPI & {_module: any}} */
let pyodide;
/** @type {[Uint8Array, number][] | undefined} Python's memory, as the last order to `keep` left it. */
let kept;

/** @param {any} setup */
async function start({ wasm, library, info, env, forks, snapshot, signal }) {
  const folder = pathToFileURL("node_modules/pyodide/").href;
  for (const name of HOST_POWERS) Reflect.deleteProperty(globalThis, name);
  const [loader, engine] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(folder + name)));

  // Pyodide takes addresses, not bytes: we stand in for the two calls that would fetch them.
  globalThis.fetch = () => Promise.resolve(new Response(library));
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (wasm), imports),
  });
  pyodide = await loader.loadPyodide({
    indexURL: folder,
    createPyodideModule: engine.default,
    lockFileContents: { info, packages: {} },
    env,
    stdout: console.error, // The standard output is for answers.
    _makeSnapshot: forks,
    _loadSnapshot: snapshot,
  });
  globalThis.fetch = () => Promise.reject(new TypeError("A build has no network"));
  pyodide.setInterruptBuffer(signal);
  addSuspectDevice();
}

/** Each line that Python writes to /dev/suspect reaches the supervisor at once, and so outlives a crash. */
function addSuspectDevice() {
  let suspect = "";
  /** @type {any} */ (pyodide.FS).createDevice("/dev", "suspect", null, (/** @type {number} */ byte) => {
    if (byte !== NEWLINE) return void (suspect += String.fromCharCode(byte));
    postMessage({ suspect });
    suspect = "";
  });
}

/** The static data and the heap, each with its address. The stack lies between them, and is empty between orders.
 * @returns {[Uint8Array, number][]} */
function copyOfMemory() {
  const { HEAPU8, _emscripten_stack_get_end: stackEnd, _emscripten_stack_get_base: stackBase, _sbrk } = pyodide._module;
  return [[HEAPU8.slice(0, stackEnd()), 0], [HEAPU8.slice(stackBase(), _sbrk(0)), stackBase()]];
}

/** @param {import("./supervisor.js").Order} order */
function run({ action, code, files = {} }) {
  for (const [path, content] of Object.entries(files)) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, Uint8Array.fromBase64(content));
  }
  kept = action === "rewind" ? kept ?? copyOfMemory() : undefined;
  const text = pyodide.runPython(code);
  postMessage({ text, memory: action === "snapshot" ? /** @type {any} */ (pyodide).makeMemorySnapshot() : undefined });
  for (const [bytes, address] of kept ?? []) pyodide._module.HEAPU8.set(bytes, address);
}

console.warn = () => {};
self.onmessage = async ({ data }) => {
  try {
    if (pyodide) return run(data);
    await start(data);
    postMessage({});
  } catch (error) {
    postMessage({ lost: String(/** @type {Error} */ (error).message) });
  }
};
