import assert from "node:assert/strict";
import { Python } from "../../site_plugins/browser/shared/python.js";
import { speak } from "../../site_plugins/browser/shared/words.js";

speak({ endless: "endless" });

/** A Python whose workers answer `reply(request, library)`, or never if that is undefined.
 * @param {(request: any, library: string) => object | undefined} reply @param {object[]} [starts] */
function withWorkers(reply, starts = []) {
  /** @type {{library: string, again: boolean, ended: boolean}[]} */
  const workers = [];
  class FakeWorker {
    ended = false;
    library = "";
    again = false;
    /** @type {(event: MessageEvent) => void} */ onmessage = () => {};
    /** @param {URL} _ @param {{name: string}} options */
    constructor(_, { name }) {
      ({ library: this.library, again: this.again } = JSON.parse(name));
      workers.push(this);
      this.#send(starts.shift() ?? { ready: true });
    }
    /** @param {string} message */
    postMessage(message) {
      const answer = reply(JSON.parse(message), this.library);
      if (answer) this.#send(JSON.stringify(answer));
    }
    terminate() {
      this.ended = true;
    }
    /** @param {unknown} data */
    #send(data) {
      queueMicrotask(() => this.onmessage(new MessageEvent("message", { data })));
    }
  }
  Object.assign(globalThis, { Worker: FakeWorker, fetch: () => Promise.resolve(new Response()) });
  return {
    workers,
    python: new Python({ files: {}, wheels: {}, needs: {}, info: {}, env: {} }, { script: "", patience: 20 }),
  };
}

Deno.test("a request is made when its turn comes, so it carries the latest values", async () => {
  const { python, workers } = withWorkers((request) => request);
  let x = 1;
  const replies = Promise.all([python.ask(() => ({ x })), python.ask(() => undefined), python.ask(() => ({ x: x++ }))]);
  x = 2;
  assert.deepEqual(await replies, [{ x: 2 }, { skipped: true }, { x: 2 }]);
  assert.equal(workers.length, 1);
});

Deno.test("of the requests that wait, the nearest goes first", async () => {
  /** @type {number[]} */
  const served = [];
  const { python } = withWorkers((request) => (served.push(request.rank), request));
  await Promise.all([3, Infinity, 1, 2].map((rank) => python.ask(() => ({ rank: Math.min(rank, 9) }), () => rank)));
  assert.deepEqual(served, [1, 2, 3, 9]);
});

Deno.test("a worker that hangs is replaced, and the next request is answered", async () => {
  const { python, workers } = withWorkers((request) => request.loops ? undefined : request);
  const replies = await Promise.all([python.ask(() => ({ loops: true })), python.ask(() => ({ x: 1 }))]);
  assert.deepEqual(replies, [{ error: "endless" }, { x: 1 }]);
  assert.deepEqual(workers.map((worker) => worker.ended), [true, false]);
});

Deno.test("a missing module brings the whole library, once", async () => {
  const { python, workers } = withWorkers((_, library) => ({ needsLibrary: true, library }));
  assert.equal((await python.ask(() => ({}))).library, "fullLibrary");
  assert.deepEqual(workers.map((worker) => worker.library), ["library", "fullLibrary"]);
});

Deno.test("a failed start stands until a retry, which bypasses the cache", async () => {
  const { python, workers } = withWorkers((request) => request, [{ failed: "download", detail: "" }]);
  for (const _ of [1, 2]) assert.equal((await python.ask(() => ({}))).failed, "download");
  python.retry();
  assert.deepEqual(await python.ask(() => ({ x: 1 })), { x: 1 });
  assert.deepEqual(workers.map((worker) => worker.again), [false, true]);
});
