// Holds Python. Each message is a JSON string for lesson_core.kit.host. What to load comes as the worker's name,
// because a first message would wait until the page has been laid out.

const STALL_MS = 30_000;
const REPORT_MS = 150; // Each report of progress costs the page a frame.
const WARM_UP_MS = 100;
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const ZIP_ENTRY = 0x04034b50;

/** @typedef {{url: string, size: number}} Download */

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
 * @param {Download} file @param {RequestCache} cache @param {(bytes: number) => void} onBytes
 */
function download({ url, size }, cache, onBytes) {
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
      onBytes(chunk.value.length);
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

/** @param {ArrayBuffer} packed */
const inflate = (packed) =>
  new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("deflate-raw"))).arrayBuffer();

/** The files of one of the build's archives, and of the bytecode inside it. Python's zipfile would add a fifth to
 * Python's start, whereas this is done while the wasm compiles.
 * @param {ArrayBuffer} zip @returns {Promise<{name: string, bytes: ArrayBuffer}[]>} */
async function unzip(zip) {
  const view = new DataView(zip), entries = [];
  for (let at = 0; view.getUint32(at, true) === ZIP_ENTRY;) {
    const isDeflated = view.getUint16(at + 8, true), nameEnd = at + 30 + view.getUint16(at + 26, true);
    const name = new TextDecoder().decode(zip.slice(at + 30, nameEnd)), start = nameEnd + view.getUint16(at + 28, true);
    at = start + view.getUint32(at + 18, true);
    const packed = zip.slice(start, at), content = isDeflated ? inflate(packed) : Promise.resolve(packed);
    entries.push(content.then((bytes) => name === "bytecode.zip" ? unzip(bytes) : [{ name, bytes }]));
  }
  return (await Promise.all(entries)).flat();
}

/** @param {Promise<Response>} archive */
const filesOf = (archive) => archive.then((response) => response.arrayBuffer()).then(unzip).catch(tooOld);

/** @param {string} url @param {boolean} again after a failure, which the browser's cache may hold */
async function script(url, again) {
  try {
    if (again) await (await realFetch(new URL(url, import.meta.url), { cache: "reload" })).blob();
    return await import(url);
  } catch (error) {
    return error instanceof SyntaxError ? tooOld(error) : failedDownload(error);
  }
}

/** @param {Download} wheel @param {boolean} again */
const fetchWheel = async (wheel, again) =>
  (await download(wheel, again ? "reload" : "default", () => {}).whole).arrayBuffer();

/** @param {{manifest: import("./python.js").Manifest, library: string, again: boolean}} order */
async function load({ manifest: { files, info, env }, library, again }) {
  // After a failure, the browser's cache may hold the proxy's page.
  const cache = again ? "reload" : "default";
  const wanted = [files.wasm, files[library], library === "library" ? files.bundle : files.fullBundle];
  const total = wanted.reduce((sum, file) => sum + file.size, 0);
  let received = 0, percent = -1;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ let nextReport;
  const report = () => {
    const now = Math.floor(100 * received / total);
    clearTimeout(nextReport);
    nextReport = now === percent ? undefined : setTimeout(report, REPORT_MS);
    if (now !== percent) postMessage({ progress: percent = now });
  };
  const [wasm, stdlib, bundle] = wanted.map((file) =>
    download(file, cache, (bytes) => {
      received += bytes;
      if (!nextReport || received === total) report();
    })
  );

  const compiled = WebAssembly.compileStreaming(wasm.started.then(asWasm));
  const module = compiled.catch((error) => wasm.whole.then(() => tooOld(error)));
  const course = filesOf(bundle.whole);
  const modules = library === "library" ? filesOf(stdlib.whole).then(([zip]) => new Response(zip.bytes)) : stdlib.whole;

  // Pyodide takes addresses, not bytes, and only logs a wasm that fails: we stand in for both calls.
  globalThis.fetch = (url, options) => {
    if (String(url).endsWith("/pyodide.asm.wasm")) return wasm.started;
    return String(url).endsWith("/stdlib") ? modules : realFetch(url, options);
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
  install(pyodide, await course);
  return pyodide;
}

/** @param {any} pyodide @param {{name: string, bytes: ArrayBuffer}[]} files */
function install({ FS }, files) {
  for (const { name, bytes } of files) {
    FS.mkdirTree(`/course/${name}`.replace(/[^/]*$/, ""));
    FS.writeFile(`/course/${name}`, new Uint8Array(bytes));
  }
}

/** A request that fails for want of one of the packs is made again, once that has come.
 * @param {any} pyodide @param {Record<string, Download>} packs by module @param {boolean} again
 * @returns {(reply: string) => Promise<void> | undefined} */
const packFetcher = (pyodide, packs, again) => (reply) => {
  const module = /^{"error": "ModuleNotFoundError: No module named '([\w.]+)'/.exec(reply)?.[1] ?? "";
  const pack = packs[module];
  delete packs[module];
  return pack && filesOf(download(pack, again ? "reload" : "default", () => {}).whole).then((files) => {
    install(pyodide, files);
    pyodide.pyimport("sys").path_importer_cache.clear(); // It remembers what each folder held.
  });
};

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
 * So at the first lull, the quick views are computed again, for nobody.
 * @param {(request: string) => string} handle @param {(request: string) => Promise<void> | undefined} fetchPack */
function serve(handle, fetchPack) {
  /** @type {string[]} */ const quickViews = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */ let lull;
  let warm = false;
  const warmUp = () => {
    warm = true;
    const end = performance.now() + WARM_UP_MS;
    for (let i = 0; performance.now() < end; i++) handle(quickViews[i % quickViews.length]);
  };
  addEventListener("message", async (event) => {
    const request = /** @type {MessageEvent} */ (event).data, start = performance.now();
    let reply = handle(request);
    for (let pack; (pack = fetchPack(reply)); reply = handle(request)) await pack;
    postMessage(reply);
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
    const order = JSON.parse(self.name), forCells = order.forCells && script("./cells.js", order.again);
    const pyodide = await load(order), handle = importHost(pyodide);
    Object.assign(globalThis, { heap: () => pyodide._module.HEAPU8.length }); // For the benchmark.
    if (forCells) (await forCells).serveCells(pyodide, handle, order.manifest.wheels, fetchWheel);
    else serve(handle, packFetcher(pyodide, order.manifest.packs, order.again));
    postMessage({ ready: true });
  } catch (error) {
    fail("start", error);
  }
}

start();
