import { say } from "./words.js";

/** @typedef {{files: Record<string, {url: string, size: number}>, packs: Record<string, {url: string, size: number}>, info: object, env: object, editor?: string}} Manifest */
/** @typedef {Record<string, any>} Reply `error` if this request failed; `failed` if Python could not start. */
/** @typedef {{worker: Worker, missed: Event[]}} HeadStart A worker already loading, and what it has said. */

/** What the reader is told when Python cannot start. @param {string} cause */
export const explainFailure = (cause) => say(`failed_${cause}`);

/** Whether trying again is of no use. @param {string | undefined} cause */
export const isHopeless = (cause) => ["forbidden", "browser", "disk"].includes(String(cause));

/** @typedef {{request: () => object | undefined, rank: () => number, resolve: (reply: Reply) => void}} Turn */

/** A worker that starts when first asked, takes one request at a time, and is replaced when it hangs.
 * It fires "change" as it loads, "news" as a cell runs, and "retry" when it is given a new chance. */
export class Python extends EventTarget {
  ready = false;
  progress = 0;
  /** How many workers have ended, and taken their variables with them. */
  life = 0;
  /** @type {Worker | undefined} */ #worker;
  /** @type {Reply | undefined} */ #failure;
  /** @type {(reply: Reply) => void} */ #settle = () => {};
  /** @type {Turn[]} */ #waiting = [];
  #busy = false;
  #again = false;
  #manifest;
  #script;
  #library;
  #patience;
  #headStart;
  #forCells;

  /** @param {Manifest} manifest
   * @param {{script: string, forCells?: boolean, obstacle?: string, patience?: number, headStart?: HeadStart}} options
   * patience in ms */
  constructor(manifest, { script, forCells, obstacle, patience, headStart }) {
    super();
    this.#manifest = manifest;
    this.#script = script;
    this.#failure = obstacle ? { failed: obstacle } : undefined;
    this.#forCells = forCells;
    this.#library = forCells ? "fullLibrary" : "library";
    this.#patience = patience;
    this.#headStart = headStart;
  }

  /**
   * `request` is called only when its turn comes, so that it carries the latest values; it may give up.
   * Of those that wait, the one of lowest `rank` goes first.
   * @param {() => object | undefined} request @returns {Promise<Reply>}
   */
  ask(request, rank = () => 0) {
    return new Promise((resolve) => {
      this.#waiting.push({ request, rank, resolve });
      if (!this.#busy) this.#serve();
    });
  }

  /** For what nobody is waiting for. @param {() => object | undefined} request @returns {Promise<Reply>} */
  askIfIdle(request) {
    if (!this.ready) return Promise.resolve({ skipped: true });
    return this.ask(() => this.#waiting.length ? undefined : request());
  }

  async #serve() {
    this.#busy = true;
    await undefined; // So that the moves of one event make one request.
    while (this.#waiting.length) {
      const refusal = await this.#prepare(), turn = this.#nextTurn();
      turn.resolve(refusal ?? await this.#run(turn.request));
    }
    this.#busy = false;
  }

  #nextTurn() {
    const ranks = this.#waiting.length > 1 ? this.#waiting.map((turn) => turn.rank()) : [0];
    return this.#waiting.splice(ranks.indexOf(Math.min(...ranks)), 1)[0];
  }

  /** Start a worker if need be. @returns {Promise<Reply | undefined>} why there is none */
  async #prepare() {
    if (this.#failure || this.#worker) return this.#failure;
    const started = await this.#start();
    if (started.failed) this.#failure = started;
    return started.ready ? undefined : started;
  }

  get failed() {
    return Boolean(this.#failure);
  }

  retry() {
    if (isHopeless(this.#failure?.failed)) return;
    this.#again ||= Boolean(this.#failure);
    this.#failure = undefined;
    this.dispatchEvent(new Event("retry"));
  }

  /** End the worker; what it was doing gets `reply`. @param {Reply} reply */
  stop(reply) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.ready = false;
    this.progress = 0;
    this.life++;
    this.#settle(reply);
  }

  /** @param {() => object | undefined} request @returns {Promise<Reply>} */
  async #run(request) {
    const message = request();
    if (!message) return { skipped: true };
    const timer = this.#patience &&
      setTimeout(() => this.stop({ error: say("endless") }), this.#patience);
    const reply = await this.#exchange(JSON.stringify(message));
    clearTimeout(timer);
    if (reply.spoiled) this.stop({});
    if (reply.needsLibrary && this.#library !== "fullLibrary") {
      this.#library = "fullLibrary";
      this.stop({});
      return await this.#prepare() ?? this.#run(request);
    }
    return reply;
  }

  /** @returns {Promise<Reply>} */
  async #start() {
    const script = this.#script, headStart = this.#headStart, again = this.#again;
    this.#headStart = undefined;
    this.#again = false;
    // The browser's cache may hold the failure itself. If this fails too, so will the worker, which says so.
    if (again) await fetch(script, { cache: "reload" }).then((response) => response.blob()).catch(() => {});
    try {
      const name = JSON.stringify({
        manifest: this.#manifest,
        library: this.#library,
        forCells: this.#forCells,
        again,
      });
      this.#worker = headStart?.worker ?? new Worker(script, { type: "module", name });
    } catch {
      return { failed: "forbidden" };
    }
    this.#worker.onmessage = this.#worker.onerror = (/** @type {Event} */ event) => this.#hear(event);
    return new Promise((resolve) => {
      this.#settle = resolve;
      for (const event of headStart?.missed ?? []) if (this.#worker) this.#hear(event);
    });
  }

  /** @param {Event} event */
  #hear(event) {
    if (!(event instanceof MessageEvent)) {
      event.preventDefault();
      // A script that came whole and cannot be parsed has a message; a failed download has none.
      const unreadable = /SyntaxError/.test(/** @type {ErrorEvent} */ (event).message ?? "");
      return this.stop(this.ready ? { error: say("crashed") } : { failed: unreadable ? "browser" : "download" });
    }
    const { data } = event;
    if (typeof data === "string") return this.#settle(JSON.parse(data));
    if (data.news) return this.dispatchEvent(new CustomEvent("news", { detail: data.news }));
    if (data.failed) {
      console.warn(data.detail);
      return this.stop(data);
    }
    this.progress = data.progress ?? 100;
    this.ready = Boolean(data.ready);
    this.dispatchEvent(new Event("change"));
    if (data.ready) this.#settle(data);
  }

  /** @param {string} message @returns {Promise<Reply>} */
  #exchange(message) {
    return new Promise((resolve) => {
      this.#settle = resolve;
      this.#worker?.postMessage(message);
    });
  }
}
