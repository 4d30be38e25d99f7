// One Pyodide, in a worker. Deno's permissions are the sandbox; we also hide Deno, so that Pyodide takes this for
// a browser's worker, and what fails for the reader, such as os.system, fails here in the same way.
import { pathToFileURL } from "node:url";

const HOST_POWERS = ["Deno", "process", "Buffer", "global", "caches", "Worker", "prompt"];
const NEWLINE = 10;

/** @type {import("pyodide").PyodideAPI & {_module: any}} */
let pyodide;
/** @type {any} The functions of browser/shared/engine.js and mount.js. */
let shared;
/** @type {SharedArrayBuffer} Where the supervisor puts the host's reply: its length, then its JSON. */
let mailbox;
/** @type {{course?: unknown, page?: unknown}} Python's memory as the last `keep` left it, and the last `open`. */
let kept = {};
/** @type {"course" | "page"} Which of the two it holds now. */
let state = "course";

/** @param {any} setup */
async function start({ wasm, library, info, env, forks, snapshot, signal, modules, replies }) {
  mailbox = replies;
  shared = Object.assign({}, ...await Promise.all(modules.map((/** @type {string} */ url) => import(url))));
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
  shared.searchFolderLast(pyodide);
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

/** Python waits, in the middle of a call, for the host to reply. @param {"list" | "read"} verb @param {string} path */
function askHost(verb, path) {
  const length = new Int32Array(mailbox, 0, 1);
  Atomics.store(length, 0, 0);
  postMessage({ asks: [verb, path] });
  Atomics.wait(length, 0, 0);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(mailbox, length.byteLength, length[0]).slice()));
}

const published = {
  list: (/** @type {string} */ folder) => askHost("list", folder),
  read: (/** @type {string} */ file) => Uint8Array.fromBase64(askHost("read", file)),
};

/** @param {"course" | "page"} wanted */
function returnTo(wanted) {
  kept[state] ??= shared.copyOfMemory(pyodide);
  if (state !== wanted) shared.restoreMemory(pyodide, kept[state = wanted]);
}

/** @param {import("./supervisor.js").Order} order */
function run({ action, code, files, folder }) {
  for (const [path, content] of Object.entries(files)) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, Uint8Array.fromBase64(content));
  }
  if (action === "rewind") returnTo(folder === null ? "course" : "page");
  else if (action === "open") {
    returnTo("course");
    [state, kept.page] = ["page", undefined];
  } else kept = {};
  if (action === "rewind" || folder === null) shared.goTo(pyodide.FS, folder);
  else shared.mount(pyodide.FS, published, folder);

  const text = pyodide.runPython(code);
  postMessage({ text, memory: action === "snapshot" ? /** @type {any} */ (pyodide).makeMemorySnapshot() : undefined });
  if (action === "rewind") shared.restoreMemory(pyodide, kept[state]);
}

console.warn = () => {};
self.onmessage = async ({ data }) => {
  try {
    if (data.action) return run(data);
    if (!pyodide) await start(data);
    for (const wheel of data.wheels ?? []) {
      await shared.installWheel(pyodide, wheel, Uint8Array.fromBase64(wheel.content));
    }
    postMessage({});
  } catch (error) {
    postMessage({ lost: String(/** @type {Error} */ (error).message) });
  }
};
