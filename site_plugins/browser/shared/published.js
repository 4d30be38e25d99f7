// The site's own files, as the reader's Python opens them. Python cannot wait for a promise, so the request blocks.

/** From the scripts' folder, in assets/lesson. */
const TO_ROOT = "../../../";

/** @typedef {{folders: Record<string, Record<string, number | null>>, urls: Record<string, string>}} Index */

/** The file's size is known, which exposes a cut transfer and a proxy's page alike.
 * @param {string} name @param {import("./python.js").Download} file @param {(error: unknown) => void} onFailure
 * @param {boolean} mayBeStale whether the browser's copy must be checked */
export function fetchNow(name, { url, size }, onFailure, mayBeStale) {
  postMessage({ news: { fetching: name, size } });
  const request = new XMLHttpRequest();
  request.open("GET", new URL(url, import.meta.url), false);
  if (mayBeStale) request.setRequestHeader("Cache-Control", "no-cache");
  request.responseType = "arraybuffer";
  try {
    request.send();
    const bytes = new Uint8Array(request.response);
    if (request.status !== 200 || bytes.length !== size) {
      throw new Error(`${name}: expected ${size} bytes, got ${bytes.length} with status ${request.status}`);
    }
    postMessage({ news: {} });
    return bytes;
  } catch (error) {
    onFailure(error);
    throw error;
  }
}

/** Each file is fetched once. Unlike our own files, it keeps its name when it is edited.
 * @param {Index} index @param {(error: unknown) => void} onFailure @returns {import("./mount.js").Published} */
export function publishedIn({ folders, urls }, onFailure) {
  /** @type {Map<string, Uint8Array>} */
  const fetched = new Map();
  return {
    list: (folder) => Object.hasOwn(folders, folder) ? folders[folder] : {},
    read(file, size) {
      if (!fetched.has(file)) fetched.set(file, fetchNow(file, { url: TO_ROOT + urls[file], size }, onFailure, true));
      return /** @type {Uint8Array} */ (fetched.get(file));
    },
  };
}
