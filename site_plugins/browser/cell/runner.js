// The part of the worker that only cells need: wheels, output as it comes, and a clean state for each run.

/** @typedef {{url: string, size: number, name: string}} Wheel */

const FILES = ["/home/pyodide", "/tmp"];
// What a program does through these lives in JavaScript, where putting Python's memory back does not reach.
const REACHING_OUT = ["js", "pyodide", "pyodide_js", "asyncio", "ctypes"];

/**
 * @param {any} pyodide @param {(request: string, listener: (piece: string) => void) => string} handle
 * @param {Record<string, Wheel[]>} wheels by module
 * @param {(wheel: Wheel, again: boolean) => Promise<ArrayBuffer>} fetchWheel
 */
export function serveCells(pyodide, handle, wheels, fetchWheel) {
  const { FS, _module: engine } = pyodide, installed = new Set();
  pyodide.runPython("import lesson_core.cells.reply, lesson_core.cells.wheels as wheels");
  const [importedBy, install] = ["wheels.imported_by", "wheels.install"].map((name) => pyodide.runPython(name));
  /** Python's static data and its heap, before any program ran. @type {[Uint8Array, number][] | undefined} */
  let clean;

  /** @param {string[]} modules @param {boolean} again */
  async function installFor(modules, again) {
    const needed = Object.entries(wheels).filter(([module]) => modules.includes(module));
    for (const wheel of needed.flatMap(([, files]) => files)) {
      if (installed.has(wheel.url)) continue;
      postMessage({ news: { fetching: wheel.name } });
      FS.writeFile("/tmp/wheel.zip", new Uint8Array(await fetchWheel(wheel, again)));
      install("/tmp/wheel.zip");
      installed.add(wheel.url);
      clean = undefined;
      postMessage({ news: {} });
    }
  }

  function copyOfMemory() {
    const { HEAPU8, _emscripten_stack_get_end: stackEnd, _emscripten_stack_get_base: stackBase, _sbrk } = engine;
    /** @type {[Uint8Array, number][]} */
    const copy = [[HEAPU8.slice(0, stackEnd()), 0], [HEAPU8.slice(stackBase(), _sbrk(0)), stackBase()]];
    return copy;
  }

  /** @param {string} folder */
  function empty(folder) {
    for (const name of FS.readdir(folder).slice(2)) {
      const path = `${folder}/${name}`, isFolder = FS.isDir(FS.lstat(path).mode);
      if (isFolder) empty(path);
      FS[isFolder ? "rmdir" : "unlink"](path);
    }
  }

  function forgetTheRun() {
    for (const [bytes, address] of clean ?? []) engine.HEAPU8.set(bytes, address);
    FS.chdir(FILES[0]);
    FILES.forEach(empty);
  }

  /** @param {string} request @returns {Promise<object>} the reply; a `spoiled` worker must be replaced */
  async function run(request) {
    const { code, tests = "", share, again } = JSON.parse(request);
    const modules = `${importedBy(code)} ${importedBy(tests)}`.split(" ");
    await installFor(modules, again);
    if (!share) clean ??= copyOfMemory();
    const reply = JSON.parse(handle(request, (piece) => postMessage({ news: { piece } })));
    if (share) return reply;
    if (modules.some((module) => REACHING_OUT.includes(module))) return { ...reply, spoiled: true };
    forgetTheRun();
    return reply;
  }

  console.error = () => {}; // Pyodide's account of a crash, which the page tells in the reader's words.
  addEventListener("message", async (event) => {
    const reply = await run(/** @type {MessageEvent} */ (event).data).catch((error) => {
      // The browser's own stack ends before Python's when calls go through C, as they do under @cache.
      const tooDeep = /call stack|too much recursion/i.test(String(error?.message));
      return {
        spoiled: true,
        ...tooDeep ? { tooDeep, raised: true } : { error: String(error?.message).slice(0, 200) },
      };
    });
    postMessage(JSON.stringify(reply));
  });
}
