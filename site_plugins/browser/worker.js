// Holds Python. The first message says what to load; each later one is a JSON string for lesson_core.kit.host.

const STALL_MS = 30_000;
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const START = `
import sys, zipfile
zipfile.ZipFile("/tmp/course.zip").extractall("/course")
sys.path.insert(0, "/course")
from lesson_core.kit.host import handle
handle`;

/** @typedef {{url: string, size: number}} Download */

const realFetch = fetch.bind(globalThis);

/** @param {"download" | "forbidden" | "start"} cause @param {unknown} [detail] */
const fail = (cause, detail) => postMessage({ failed: cause, detail: String(detail) });

/**
 * The file's bytes as they arrive. Its size is known, which exposes a cut transfer and a proxy's page alike.
 * @param {Download} file @param {RequestCache} cache @param {(bytes: number) => void} onBytes
 */
function download({ url, size }, cache, onBytes) {
  return new ReadableStream({
    async start(stream) {
      const stalled = () => fail("download", `${url} has stalled`);
      let timer = setTimeout(stalled, STALL_MS), received = 0;
      try {
        const response = await realFetch(new URL(url, import.meta.url), { cache });
        if (!response.ok || !response.body) throw new Error(`${url}: status ${response.status}`);
        const reader = response.body.getReader();
        for (let chunk; !(chunk = await reader.read()).done;) {
          clearTimeout(timer);
          timer = setTimeout(stalled, STALL_MS);
          received += chunk.value.length;
          onBytes(chunk.value.length);
          stream.enqueue(chunk.value);
        }
        if (received !== size) throw new Error(`${url}: expected ${size} bytes, got ${received}`);
        stream.close();
      } catch (error) {
        fail("download", error);
      } finally {
        clearTimeout(timer);
      }
    },
  });
}

/** @param {{manifest: import("./python.js").Manifest, library: string, again: boolean}} order */
async function load({ manifest: { files, info }, library, again }) {
  // After a failure, the browser's cache may hold the proxy's page.
  const cache = again ? "reload" : "default";
  const wanted = [files.wasm, files[library], files.bundle];
  const total = wanted.reduce((sum, file) => sum + file.size, 0);
  let received = 0, percent = -1;
  const [wasm, stdlib, bundle] = wanted.map((file) =>
    download(file, cache, (bytes) => {
      received += bytes;
      const now = Math.floor(100 * received / total);
      if (now > percent) postMessage({ progress: percent = now });
    })
  );
  const course = new Response(bundle).arrayBuffer();

  // Pyodide takes addresses, not bytes, and only logs a wasm that fails: we stand in for both calls.
  globalThis.fetch = (url, options) => {
    if (String(url).endsWith("/pyodide.asm.wasm")) {
      return Promise.resolve(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
    }
    return String(url).endsWith("/stdlib") ? Promise.resolve(new Response(stdlib)) : realFetch(url, options);
  };
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) =>
    instantiate(source, imports).catch((error) => new Promise(() => fail("download", error)));

  const [{ loadPyodide }, engine] = await Promise.all([files.loader, files.engine].map(async ({ url }) => {
    if (again) await realFetch(new URL(url, import.meta.url), { cache }).then((response) => response.blob());
    return import(url);
  })).catch((error) => new Promise(() => fail("download", error)));
  const pyodide = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    stdLibURL: "./stdlib",
    createPyodideModule: engine.default,
    lockFileContents: { info, packages: {} },
  });
  globalThis.fetch = realFetch;
  pyodide.FS.writeFile("/tmp/course.zip", new Uint8Array(await course));
  return { handle: pyodide.runPython(START), heap: () => pyodide._module.HEAPU8.length };
}

addEventListener("message", async (event) => {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch (error) {
    return fail("forbidden", error);
  }
  try {
    const { handle, heap } = await load(/** @type {MessageEvent} */ (event).data);
    Object.assign(globalThis, { heap }); // For the benchmark.
    addEventListener("message", (request) => postMessage(handle(/** @type {MessageEvent} */ (request).data)));
    postMessage({ ready: true });
  } catch (error) {
    fail("start", error);
  }
}, { once: true });
