// Runs in each page before its own scripts, and does the timing where it happens.
{
  /** Between two keys, and between two names or digits. */
  const KEY_MS = 120, PAUSE_MS = 600;
  const GOLDEN = (Math.sqrt(5) - 1) / 2;
  /** @param {number} ms */
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  /** @param {Element} figure */
  const drawn = (figure) => new Promise((resolve) => figure.addEventListener("draw", resolve, { once: true }));
  /** @param {Element} figure @param {number} start */
  const timeToPicture = async (figure, start) => {
    await drawn(figure);
    figure.getBoundingClientRect();
    return performance.now() - start;
  };

  const probes = {
    shift: 0,

    /** When the first view comes from Python, in ms since navigation began. */
    firstView: new Promise((resolve) => addEventListener("draw", () => resolve(performance.now()), true)),

    /** When a figure is first live, in ms since navigation began. @param {string} name */
    live: (name) =>
      new Promise((resolve) => {
        const figure = () => document.querySelector(`lesson-figure[name=${name}][data-state=live]`);
        addEventListener("draw", () => figure() && resolve(performance.now()), true);
      }),

    /** Moves a slider as soon as the page has it, and gives the time of the answer. @param {string} name */
    async firstMove(name) {
      const find = () => document.querySelector(`lesson-figure[name=${name}] .lesson-tools`)?.closest("lesson-figure");
      while (!find()) await sleep(10);
      const figure = /** @type {Element} */ (find()),
        slider = /** @type {HTMLInputElement} */ (figure.querySelector("input"));
      const shown = () => figure.querySelector("output")?.textContent, before = shown();
      figure.scrollIntoView();
      slider.stepUp(10);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      while (shown() === before) await drawn(figure);
      figure.getBoundingClientRect();
      return performance.now();
    },

    /** Presses « Lecture » as soon as it can answer, and gives the time at which a first epoch shows. */
    async firstEpoch() {
      const find = () => /** @type {any} */ (document.querySelector("lesson-figure[name=workshop]"));
      while (!find()?.player) await sleep(10);
      const figure = find();
      figure.querySelector("[data-play=play]").click();
      while (figure.drawn.epoch === "0") await drawn(figure);
      figure.getBoundingClientRect();
      return performance.now();
    },

    /** From each input event to the new picture, laid out. With `jumps`, no move can be foreseen from the last.
     * @param {HTMLInputElement} slider @param {number} moves @param {boolean} [jumps] */
    async slide(slider, moves, jumps) {
      const figure = /** @type {Element} */ (slider.closest("lesson-figure")), times = [];
      figure.scrollIntoView();
      for (let move = 0, direction = 1; move < moves; move++) {
        await sleep(20);
        if (slider.value === slider.max) direction = -1;
        if (slider.value === slider.min) direction = 1;
        const [low, high, before] = [slider.min, slider.max, slider.value].map(Number);
        if (jumps) slider.value = String(low + (move * move * GOLDEN) % 1 * (high - low));
        if (Number(slider.value) === before) slider.stepUp(direction);
        const start = performance.now();
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        times.push(await timeToPicture(figure, start));
      }
      return times;
    },

    /** As `slide`, for each point of a drawing. @param {Element} figure @param {number[][][]} strokes */
    async draw(figure, strokes) {
      const pad = /** @type {Element} */ (figure.querySelector(".lesson-pad svg")), times = [];
      figure.scrollIntoView();
      /** @type {HTMLElement} */ (figure.querySelector(".lesson-pad button")).click();
      await sleep(PAUSE_MS);
      const ink = () => /** @type {any} */ (figure).controls.state.ink;
      for (const stroke of strokes) {
        for (const [rank, [x, y]] of stroke.entries()) {
          await sleep(20);
          const { left, top, width } = pad.getBoundingClientRect(), before = ink(), start = performance.now();
          const at = { clientX: left + width * x / 100, clientY: top + width * y / 100, pointerId: 1, isPrimary: true };
          pad.dispatchEvent(new PointerEvent(rank ? "pointermove" : "pointerdown", at));
          if (ink() !== before) times.push(await timeToPicture(figure, start));
        }
      }
      return times;
    },

    /** As `slide`, for each key of a name. @param {Element} figure @param {string} name */
    async type(figure, name) {
      const line = /** @type {HTMLInputElement} */ (figure.querySelector(".lesson-line input")), times = [];
      figure.scrollIntoView();
      for (let end = 1; end <= name.length; end++) {
        await sleep(KEY_MS);
        line.value = name.slice(0, end);
        const start = performance.now();
        line.dispatchEvent(new Event("input", { bubbles: true }));
        times.push(await timeToPicture(figure, start));
      }
      await sleep(PAUSE_MS);
      return times;
    },

    /** Every tenth request raises. @param {number} updates */
    async update(updates) {
      const figure = /** @type {any} */ (document.querySelector("lesson-figure[name=slice]"));
      const { python, dataset: { source } } = figure;
      let raised = 0;
      for (let i = 0; i < updates; i++) {
        const state = { x1: i % 10 ? String((i % 161 - 80) / 10) : "99", x2: String((i % 51 - 25) / 10) };
        if ((await python.ask(() => ({ source, state }))).error) raised++;
      }
      return raised;
    },

    /** Epochs and redraws a second, then the ms that pause takes to settle.
     * @param {HTMLElement} figure @param {number} seconds */
    async train(figure, seconds) {
      const play = /** @type {HTMLElement} */ (figure.querySelector("[data-play=play]"));
      let redraws = 0;
      figure.addEventListener("draw", () => redraws++);
      play.click();
      await sleep(1000 * seconds);
      const start = performance.now(), shown = redraws;
      play.click();
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const pause = performance.now() - start;
      const epoch = () => Number(figure.querySelector("[data-for=epoch]")?.textContent), paused = epoch();
      await sleep(500);
      if (play.textContent !== "Lecture" || epoch() !== paused) throw new Error("Pause did not stop the training");
      return [paused / seconds, shown / seconds, pause];
    },
  };
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) probes.shift += /** @type {any} */ (entry).value;
  }).observe({ type: "layout-shift", buffered: true });
  Object.assign(globalThis, { probes });
}
