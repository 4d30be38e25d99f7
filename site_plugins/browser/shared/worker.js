// Holds Python. Each message is a JSON string for lesson_core.kit.host, or the pack of a new page. What to load comes as the worker's name,
// because a first message would wait until the page has been laid out.

import { installWheel, searchFolderLast } from "./engine.js";
import { mount, readWhenNeeded } from "./mount.js";
import { fetchNow, publishedIn } from "./published.js";

const STALL_MS = 30_000;
const REPORT_MS = 150; // Each report of progress costs the page a frame.
const COURTESY_MS = 3000;
const WARM_UP_MS = 100;
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const ARCHIVE = "/tmp/archive.zip";

/** @typedef {import("./python.js").Download} Download */
/** What the page asks for, as the worker's name.
 * @typedef {{manifest: import("./python.js").Manifest, library: string, again: boolean, pack?: Download,
 *   home?: import("./python.js").Home, forCells?: boolean, first?: string[]}} Order */

const realFetch = fetch.bind(globalThis);

/** @param {"download" | "forbidden" | "browser" | "start"} cause @param {unknown} [detail] */
const fail = (cause, detail) => postMessage({ failed: cause, detail: String(detail) });

/** Report a failure, and wait there for the page to end this worker. @param {unknown} error @returns {Promise<never>} */
const failedDownload = (error) => new Promise(() => fail("download", error));

/** The file came whole, so it is the browser that cannot read it. @param {unknown} error @returns {Promise<never>} */
const tooOld = (error) => new Promise(() => fail("browser", error));

/**
 * The response as soon as it starts, and again once it is whole.
 * Its size is known, which exposes a cut transfer and a proxy's page alike.
 * @param {Download} file @param {boolean} again after a failure, when the browser's cache may hold the proxy's page
 * @param {(bytes: number) => void} [onBytes]
 */
function download({ url, size }, again, onBytes) {
  const cache = again ? "reload" : "default";
  const stalled = () => fail("download", `${url} has stalled`);
  let timer = setTimeout(stalled, STALL_MS), received = 0;
  const started = realFetch(new URL(url, import.meta.url), { cache, priority: "low" }).catch(failedDownload);
  const whole = started.then(async (response) => {
    const reader = response.clone().body?.getReader();
    if (!response.ok || !reader) throw new Error(`${url}: status ${response.status}`);
    for (let chunk; !(chunk = await reader.read()).done;) {
      clearTimeout(timer);
      timer = setTimeout(stalled, STALL_MS);
      received += chunk.value.length;
      onBytes?.(chunk.value.length);
    }
    clearTimeout(timer);
    if (received !== size) throw new Error(`${url}: expected ${size} bytes, got ${received}`);
    return response;
  }).catch(failedDownload);
  return { started, whole };
}

/** Browsers keep compiled code only for the server's own response, so it is replaced only if its type is wrong.
 * @param {Response} response */
function asWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  return response.headers.get("Content-Type") === headers["Content-Type"]
    ? response
    : new Response(response.body, { headers });
}

/** @param {string} url @param {boolean} again after a failure, which the browser's cache may hold */
async function script(url, again) {
  try {
    if (again) await (await realFetch(new URL(url, import.meta.url), { cache: "reload" })).blob();
    return await import(url);
  } catch (error) {
    return error instanceof SyntaxError ? tooOld(error) : failedDownload(error);
  }
}

/** @param {Promise<Response>} whole */
const bytesOf = async (whole) => new Uint8Array(await (await whole).arrayBuffer());

/** @param {Download} wheel @param {boolean} again @param {(bytes: number) => void} onBytes */
const fetchWheel = (wheel, again, onBytes) => bytesOf(download(wheel, again, onBytes).whole);

/** Frames answer the reader's first move, so they have the line before Python takes it. The page then finds them in
 * the browser's cache. @param {string[]} addresses */
function letGoFirst(addresses) {
  const fetched = addresses.map((url) => realFetch(new URL(url, import.meta.url)).then((response) => response.blob()));
  return Promise.race([Promise.allSettled(fetched), new Promise((resolve) => setTimeout(resolve, COURTESY_MS))]);
}

/** Start Pyodide, with the packages and the wheels of the order's `home`. @param {Order} order */
async function load({ manifest: { files, wheels, info, env }, library, again, pack, home }) {
  const wanted = [
    files.wasm,
    files[library],
    ...library === "library" ? [files.bundle, pack ?? []].flat() : [files.fullBundle],
  ];
  const ownWheels = (home?.wheels ?? []).map((name) => wheels[name]);
  const total = [...wanted, ...ownWheels].reduce((sum, file) => sum + file.size, 0);
  let received = 0, percent = -1;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ let nextReport;
  const report = () => {
    const now = Math.floor(100 * received / total);
    clearTimeout(nextReport);
    nextReport = now === percent ? undefined : setTimeout(report, REPORT_MS);
    if (now !== percent) postMessage({ progress: percent = now });
  };
  const counted = (/** @type {Download} */ file) =>
    download(file, again, (bytes) => {
      received += bytes;
      if (!nextReport || received === total) report();
    });
  const [wasm, stdlib, ...bundles] = wanted.map(counted), wheelFiles = ownWheels.map(counted);

  const compiled = WebAssembly.compileStreaming(wasm.started.then(asWasm));
  const module = compiled.catch((error) => wasm.whole.then(() => tooOld(error)));

  // Pyodide takes addresses, not bytes, and only logs a wasm that fails: we stand in for both calls.
  globalThis.fetch = (url, options) => {
    if (String(url).endsWith("/pyodide.asm.wasm")) return wasm.started;
    return String(url).endsWith("/stdlib") ? stdlib.whole : realFetch(url, options);
  };
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: await module,
    instance: await WebAssembly.instantiate(await module, imports).catch(tooOld),
  });

  const [{ loadPyodide }, engine] = await Promise.all(
    [files.loader, files.engine].map(({ url }) => script(url, again)),
  );
  const pyodide = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    stdLibURL: "./stdlib",
    createPyodideModule: engine.default,
    lockFileContents: { info, packages: {} },
    env,
  });
  globalThis.fetch = realFetch;
  for (const { whole } of bundles) await install(pyodide, await whole);
  for (const [rank, wheel] of ownWheels.entries()) {
    await installWheel(pyodide, wheel, await bytesOf(wheelFiles[rank].whole));
  }
  return pyodide;
}

/** @param {Order} order */
async function publishedFiles({ manifest, again }) {
  const index = await download(manifest.files.index, again).whole;
  return publishedIn(await index.json(), (error) => fail("download", error));
}

/** Put lesson_core's data in place, each file to be fetched when Python opens it. @param {any} FS @param {Order} order */
function addData(FS, { manifest: { data = {} }, again }) {
  for (const [path, file] of Object.entries(data)) {
    const folder = `/course/${path}`.replace(/[^/]*$/, ""), name = path.replace(/.*\//, "");
    FS.mkdirTree(folder);
    const read = () => fetchNow(name, file, (error) => fail("download", error), again);
    readWhenNeeded(FS, FS.create(folder + name), file.size, read);
  }
}

/** Make a page's setup a module, which its figures' first view will import.
 * @param {any} pyodide @param {import("./python.js").Setup} setup @param {import("./mount.js").Published} published */
function addSetup(pyodide, { module, source, folder }, published) {
  pyodide.FS.writeFile(`/course/${module}.py`, source);
  searchFolderLast(pyodide);
  mount(pyodide.FS, published, folder);
}

/** Unpacks an archive among the course's files. It takes zipimport, which is built in: importing zipfile is slow.
 * @param {any} pyodide @param {Response} archive */
async function install({ FS, pyimport }, archive) {
  FS.writeFile(ARCHIVE, new Uint8Array(await archive.arrayBuffer()));
  const zip = pyimport("zipimport").zipimporter(ARCHIVE);
  for (const name of zip._get_files()) {
    FS.mkdirTree(`/course/${name}`.replace(/[^/]*$/, ""));
    if (!name.endsWith("/")) FS.writeFile(`/course/${name}`, zip.get_data(name).toJs());
  }
  zip.invalidate_caches(); // The next archive comes under the same name.
  FS.unlink(ARCHIVE);
}

/** Gives the function that installs a page's pack: the modules and data of its figures.
 * @param {any} pyodide @param {boolean} again @param {Download} [first] one that `load` has installed */
function packInstaller(pyodide, again, first) {
  const installed = new Set([first?.url]);
  return async (/** @type {Download} */ pack) => {
    if (installed.has(pack.url)) return;
    installed.add(pack.url);
    await install(pyodide, await download(pack, again).whole);
    pyodide.pyimport("sys").path_importer_cache.clear(); // It remembers what each folder held.
  };
}

/** By imports alone: running source would first have the browser compile Python's own tokenizer.
 * @param {any} pyodide @returns {(request: string) => string} */
function importHost(pyodide) {
  const gc = pyodide.pyimport("gc");
  gc.disable();
  pyodide.pyimport("sys").path.insert(0, "/course");
  const { handle } = pyodide.pyimport("lesson_core.kit.host");
  gc.freeze(); // What is loaded stays: looking through it again would make a slider stutter.
  gc.enable();
  return handle;
}

/** Browsers optimise wasm once it has run for a while, and that work would make the reader's first drag stutter.
 * So at the first lull, the quick views are computed again, for nobody. It takes two fifths off that drag's moves.
 * @param {(request: string) => string} handle @param {(pack: Download) => Promise<void>} installPack */
function serve(handle, installPack) {
  /** @type {string[]} */ const quickViews = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */ let lull;
  let warm = false;
  const warmUp = () => {
    warm = true;
    const end = performance.now() + WARM_UP_MS;
    for (let i = 0; performance.now() < end; i++) handle(quickViews[i % quickViews.length]);
  };
  addEventListener("message", async (event) => {
    const request = /** @type {MessageEvent} */ (event).data;
    if (typeof request !== "string") return postMessage(await installPack(request).then(() => ({ ready: true })));
    const start = performance.now();
    postMessage(handle(request));
    if (warm) return;
    if (performance.now() - start < WARM_UP_MS && "state" in JSON.parse(request)) quickViews.push(request);
    clearTimeout(lull);
    if (quickViews.length) lull = setTimeout(warmUp, WARM_UP_MS);
  });
}

async function start() {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch (error) {
    return fail("forbidden", error);
  }
  try {
    /** @type {Order} */
    const order = JSON.parse(self.name), setup = order.home?.setup;
    const forCells = order.forCells && script("./cells.js", order.again);
    await letGoFirst(order.first ?? []);
    const [pyodide, published] = await Promise.all([
      load(order),
      forCells || setup ? publishedFiles(order) : undefined,
    ]);
    addData(pyodide.FS, order);
    if (setup && published) addSetup(pyodide, setup, published);
    const handle = importHost(pyodide);
    Object.assign(globalThis, { heap: () => pyodide._module.HEAPU8.length }); // For the benchmark.
    if (forCells) (await forCells).serveCells(pyodide, handle, order.manifest, published, fetchWheel);
    else serve(handle, order.library === "library" ? packInstaller(pyodide, order.again, order.pack) : async () => {});
    postMessage({ ready: true });
  } catch (error) {
    fail("start", error);
  }
}

start();
