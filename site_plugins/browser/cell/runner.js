// The part of the worker that only cells need: wheels as they are imported, output as it comes, and a clean state for each run.

import { copyOfMemory, installWheel, restoreMemory, searchFolderLast } from "../shared/engine.js";
import { mount } from "../shared/mount.js";

/** @typedef {import("../shared/python.js").Wheel} Wheel */

const FILES = ["/home/pyodide", "/tmp"];
/** In percent. The status is read aloud each time that it changes. */
const PROGRESS_STEP = 10;
// What a program does through these lives in JavaScript, where putting Python's memory back does not reach.
const REACHING_OUT = ["js", "pyodide", "pyodide_js", "asyncio", "ctypes"];

/**
 * @param {any} pyodide @param {(request: string, listener: (piece: string) => void) => string} handle
 * @param {import("../shared/python.js").Manifest} manifest @param {import("../shared/mount.js").Published} published
 * @param {(wheel: Wheel, again: boolean, onBytes: (bytes: number) => void) => Promise<Uint8Array>} fetchWheel
 */
export function serveCells(pyodide, handle, { needs, wheels }, published, fetchWheel) {
  const { FS } = pyodide, installed = new Set();
  searchFolderLast(pyodide);
  pyodide.runPython("import lesson_core.kit.cell, lesson_core.cells.wheels as wheels");
  const importedBy = pyodide.runPython("wheels.imported_by");
  /** Python's memory, before any program ran. @type {import("../shared/engine.js").Memory | undefined} */
  let clean;
  let hasRun = false;

  /** The wheels come together, and are installed in order. @param {string[]} modules @param {boolean} again */
  async function installFor(modules, again) {
    const asked = Object.keys(needs).filter((module) => modules.includes(module));
    const names = [...new Set(asked.flatMap((module) => needs[module]))].filter((name) => !installed.has(name));
    if (!names.length) return;
    const fetching = asked.filter((module) => needs[module].some((name) => names.includes(name))).join(", ");
    const size = names.reduce((sum, name) => sum + wheels[name].size, 0);
    let received = 0, told = -1;
    const onBytes = (/** @type {number} */ bytes) => {
      const percent = PROGRESS_STEP * Math.floor(100 * (received += bytes) / size / PROGRESS_STEP);
      if (percent !== told) postMessage({ news: { fetching, size, percent: told = percent } });
    };
    onBytes(0);
    const downloads = names.map((name) => fetchWheel(wheels[name], again, onBytes));
    for (const [rank, name] of names.entries()) {
      await installWheel(pyodide, wheels[name], await downloads[rank]);
      installed.add(name);
    }
    clean = undefined;
    postMessage({ news: {} });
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
    restoreMemory(pyodide, clean ?? []);
    FS.chdir(FILES[0]);
    FILES.forEach(empty);
  }

  /** @param {string} request @returns {Promise<object>} the reply; a `spoiled` worker must be replaced */
  async function run(request) {
    const { code, tests = "", imports = "", share, folder, again } = JSON.parse(request);
    const modules = `${importedBy(code)} ${importedBy(tests)} ${imports}`.split(" ");
    await installFor(modules, again);
    if (!share) clean ??= copyOfMemory(pyodide);
    if (!(share && hasRun)) mount(FS, published, folder);
    hasRun = true;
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
