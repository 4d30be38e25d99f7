// What we do to Pyodide that its public interface does not offer, in the build's sandbox and in the reader's worker.

/** @typedef {[Uint8Array, number][]} Memory Pieces of it, each with its address. */

/** Python's static data and its heap. The stack lies between them, and is empty while no program runs.
 * @param {any} pyodide @returns {Memory} */
export function copyOfMemory({ _module: engine }) {
  const { HEAPU8, _emscripten_stack_get_end: stackEnd, _emscripten_stack_get_base: stackBase, _sbrk } = engine;
  return [[HEAPU8.slice(0, stackEnd()), 0], [HEAPU8.slice(stackBase(), _sbrk(0)), stackBase()]];
}

/** @param {any} pyodide @param {Memory} memory */
export function restoreMemory({ _module: engine }, memory) {
  for (const [bytes, address] of memory) engine.HEAPU8.set(bytes, address);
}

/** Unpack a wheel and link its compiled modules, as `loadPackage` does once it has the bytes.
 * Linking changes more than Python's memory, so a copy of it made before is of no more use.
 * @param {any} pyodide @param {{archive: string, target: string}} wheel @param {Uint8Array} bytes */
export async function installWheel({ _api: api }, { archive, target }, bytes) {
  await api.install(bytes, archive, api.package_loader.get_install_dir(target), new Map());
  api.importlib.invalidate_caches();
}

/** Python looks in the page's folder last, so that a published random.py does not replace the standard one.
 * @param {any} pyodide */
export function searchFolderLast({ _api: { sys } }) {
  sys.path.remove("");
  sys.path.append("");
}
