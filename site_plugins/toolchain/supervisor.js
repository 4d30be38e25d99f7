// Holds Pyodide for interpreter.py: one line of JSON in, one line out. The first line, the set-up, gets no answer.
// While it runs an order, Python may ask for a published file; the next line in is then the host's reply.
// Python runs in workers, so this thread can always stop it.
import process from "node:process";
import { createInterface } from "node:readline";

const SIGUSR1 = 10;
const LONGEST_START = 300;
/** The largest file that Python may open, in base64, with room to spare. Memory that is never written costs nothing. */
const LONGEST_REPLY = 32_000_000;

/** @typedef {{library: string | null, scripts: string[], env: Record<string, string>, forks: boolean}} Setup */
/** @typedef {{action: string, code: string, patience: number, silent?: true, files: Record<string, string>,
 *   wheels: {archive: string, target: string, content: string}[], folder: string | null}} Order */

/** @param {string} name */
const read = (name) => Deno.readFileSync(`node_modules/pyodide/${name}`);

class Guest {
  #worker = new Worker(sandboxUrl, { type: "module" });
  #signal = new Int32Array(new SharedArrayBuffer(4));

  /** @param {object} setup */
  constructor(setup) {
    this.ready = this.exchange({ ...setup, signal: this.#signal }, LONGEST_START);
  }

  /** The answer; or, if Python is lost, how, and the last place that it named as the suspect.
   * @param {object} message @param {number} patience in seconds @returns {Promise<any>} */
  exchange(message, patience) {
    const { promise, resolve } = Promise.withResolvers();
    let suspect = "";
    const deadline = setTimeout(() => resolve({ lost: "late", suspect }), 1000 * patience);
    const whereAreYou = setInterval(() => this.#signal[0] = SIGUSR1, 1000 * patience / 3);
    this.#worker.onmessage = ({ data }) => {
      if ("suspect" in data) suspect = data.suspect;
      else if ("asks" in data) relay(data);
      else resolve({ ...data, suspect });
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      resolve({ lost: event.message, suspect });
    };
    this.#worker.postMessage(message);
    return promise.finally(() => {
      clearTimeout(deadline);
      clearInterval(whereAreYou);
    });
  }

  /** @param {Order} order */
  async run({ wheels, ...order }) {
    const started = await this.ready;
    if (started.lost) return { broken: started.lost };
    const installed = wheels.length ? await this.exchange({ wheels }, LONGEST_START) : {};
    return installed.lost ? installed : this.exchange(order, order.patience);
  }

  stop() {
    this.#worker.terminate();
  }
}

/** Pass Python's question to the host, and wake Python with the reply. @param {object} question */
async function relay(question) {
  console.log(JSON.stringify(question));
  const { value, done } = await lines.next(), length = new Int32Array(replies, 0, 1);
  if (done) Deno.exit();
  Atomics.store(length, 0, new TextEncoder().encodeInto(value, new Uint8Array(replies, length.byteLength)).written);
  Atomics.notify(length, 0);
}

const replies = new SharedArrayBuffer(LONGEST_REPLY);
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
/** @type {Setup} */
const { library, scripts, ...options } = JSON.parse(String((await lines.next()).value));
// The worker's script and its modules come as text, since we may not read the folder that they are in.
const [sandboxUrl, ...modules] = scripts.map((text) =>
  URL.createObjectURL(new Blob([text], { type: "text/javascript" }))
);
const setup = {
  ...options,
  modules,
  replies,
  wasm: await WebAssembly.compile(read("pyodide.asm.wasm")),
  library: library ? Uint8Array.fromBase64(library) : read("python_stdlib.zip"),
  info: JSON.parse(new TextDecoder().decode(read("pyodide-lock.json"))).info,
};
const main = new Guest(setup);
/** @type {Record<string, string>} */
const files = {};
/** @type {Uint8Array | undefined} */
let snapshot;
/** @type {Guest | undefined} Once a cell has run, the next one's is started ahead of need, on another core. */
let nextApart;

const fork = () => new Guest({ ...setup, forks: false, snapshot });

/** @param {Order} order */
async function runApart(order) {
  const guest = nextApart ?? fork();
  nextApart = fork();
  const answer = await guest.run({ ...order, files: { ...files, ...order.files } });
  guest.stop();
  return answer;
}

for await (const line of lines) {
  /** @type {Order} */
  const order = JSON.parse(line);
  if (order.action !== "apart") Object.assign(files, order.files);
  const { memory, ...answer } = await (order.action === "apart" ? runApart(order) : main.run(order));
  if (memory) snapshot = memory;
  if (order.silent) main.ready = Promise.resolve({ lost: answer.lost ?? answer.broken });
  else console.log(JSON.stringify(answer));
}
Deno.exit();
