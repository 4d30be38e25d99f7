import { say } from "./words.js";

/** @typedef {{url: string, size: number}} Download */
/** @typedef {Download & {archive: string, target: string}} Wheel */
/** `needs` has the names of the wheels that each top-level module needs, in the order in which to install them.
 * @typedef {{files: Record<string, Download>, wheels: Record<string, Wheel>, needs: Record<string, string[]>,
 *   info: object, env: object, editor?: string, data?: Record<string, Download>}} Manifest */
/** @typedef {{module: string, source: string, folder: string}} Setup */
/** @typedef {{wheels: string[], setup: Setup | null}} Home What some figures need, and the others must not meet. */
/** @typedef {Record<string, any>} Reply `error` if this request failed; `failed` if Python could not start. */
/** @typedef {{worker: Worker, missed: Event[], home: string}} HeadStart A worker already loading, and what it has said. */

/** What the reader is told when Python cannot start. @param {string} cause */
export const explainFailure = (cause) => say(`failed_${cause}`);

/** Whether trying again is of no use. @param {string | undefined} cause */
export const isHopeless = (cause) => ["forbidden", "browser", "disk"].includes(String(cause));

/** Browsers refuse such a module without a word. Python's http.server may send it so on Windows. @param {string} script */
async function isSentAsText(script) {
  const response = await fetch(script, { signal: AbortSignal.timeout?.(2000) }).catch(() => undefined);
  return Boolean(
    response?.ok && /^(?:text\/plain|application\/octet)/.test(response.headers.get("Content-Type") ?? ""),
  );
}

/** @typedef {{request: () => object | undefined, rank: () => number, resolve: (reply: Reply) => void}} Turn */

/** A worker that starts when first asked, takes one request at a time, and is replaced when it hangs.
 * It fires "change" as it loads, "turn" as it takes a request, "news" as a cell runs, and "retry" when it is given a
 * new chance. */
export class Python extends EventTarget {
  ready = false;
  isRunning = false;
  progress = 0;
  /** How many workers have ended, and taken their variables with them. */
  life = 0;
  /** The address of the last pack that the worker has installed. @type {string | undefined} */ #installed;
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
  #pack;
  #home;

  /** @param {Manifest} manifest
   * @param {{script: string, forCells?: boolean, obstacle?: string, patience?: number, headStart?: HeadStart,
   *   pack?: () => Download | undefined, home?: Home}} options `patience` is in ms; `pack` gives the present page's modules */
  constructor(manifest, { script, forCells, obstacle, patience, headStart, pack, home }) {
    super();
    this.#home = home;
    this.#pack = pack;
    this.#manifest = manifest;
    this.#script = script;
    this.#failure = obstacle ? { failed: obstacle } : undefined;
    this.#forCells = forCells;
    this.#library = forCells || home?.wheels.length ? "fullLibrary" : "library";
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

  /** Have a worker ready, with the present page's modules. @returns {Promise<Reply | undefined>} why there is none */
  async #prepare() {
    if (this.#failure) return this.#failure;
    /** @type {Reply} */
    let started = this.#worker ? { ready: true } : await this.#start();
    for (let pack; started.ready && (pack = this.#pack?.()) && pack.url !== this.#installed;) {
      this.#installed = pack.url;
      started = await this.#exchange(pack);
    }
    if (started.failed === "download" && await isSentAsText(this.#script)) started.failed = "type";
    if (started.failed) this.#failure = started;
    return started.ready ? undefined : started;
  }

  /** How many bytes of wheels it needs, beyond Python itself. */
  get wheelBytes() {
    return (this.#home?.wheels ?? []).reduce((sum, name) => sum + this.#manifest.wheels[name].size, 0);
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
    this.#installed = undefined;
    this.#settle(reply);
  }

  /** @param {() => object | undefined} request @returns {Promise<Reply>} */
  async #run(request) {
    const message = request();
    if (!message) return { skipped: true };
    const timer = this.#patience &&
      setTimeout(() => this.stop({ error: say("endless") }), this.#patience);
    this.isRunning = true;
    this.dispatchEvent(new Event("turn"));
    const reply = await this.#exchange(JSON.stringify(message));
    this.isRunning = false;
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
        pack: this.#pack?.(),
        home: this.#home,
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
      this.#failure = data; // Also if it was a data file, in the middle of a request.
      return this.stop(data);
    }
    this.progress = data.progress ?? 100;
    this.ready = Boolean(data.ready);
    this.dispatchEvent(new Event("change"));
    if (data.ready) this.#settle(data);
  }

  /** @param {string | Download} message @returns {Promise<Reply>} */
  #exchange(message) {
    return new Promise((resolve) => {
      this.#settle = resolve;
      this.#worker?.postMessage(message);
    });
  }
}
