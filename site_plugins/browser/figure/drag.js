import { all, within } from "../shared/dom.js";

const DRIVES = ":is([data-x], [data-y])";

/**
 * Python says which sliders a plot or one of its points drives ("name low high"); we only interpolate the pointer.
 * @param {HTMLElement} drawing @param {import("./controls.js").Controls} controls
 */
export function enableDrag(drawing, controls) {
  /** @typedef {{frame: HTMLElement, axes: DOMStringMap}} Hold */
  /** @type {Hold | undefined} */
  let held;

  /** The point under the pointer; else the plot's own sliders; else its nearest point.
   * @param {MouseEvent} event @returns {Hold | undefined} */
  function grab(event) {
    const frame = within(event, ".lesson-frame");
    if (!frame || within(event, "button")) return undefined;
    const distance = (/** @type {Element} */ grip) => {
      const { x, y, width, height } = grip.getBoundingClientRect();
      return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    };
    const [nearest] = all(frame, `.lesson-grip${DRIVES}`).sort((a, b) => distance(a) - distance(b));
    const driver = frame.matches(DRIVES) && !within(event, `.lesson-grip${DRIVES}`) ? frame : nearest;
    return driver && { frame, axes: { ...driver.dataset } };
  }

  /** @param {Hold} hold @param {MouseEvent} event */
  function follow({ frame, axes }, { clientX, clientY }) {
    const box = frame.getBoundingClientRect();
    const shares = { x: (clientX - box.left) / box.width, y: (box.bottom - clientY) / box.height };
    controls.slideTo(
      Object.entries(shares).filter(([axis]) => axes[axis]).map(([axis, unbounded]) => {
        const [name, start, end, isLog] = String(axes[axis]).split(" "), [low, high] = [start, end].map(Number);
        const share = Math.max(0, Math.min(1, unbounded));
        return [name, isLog ? low * (high / low) ** share : low + share * (high - low)];
      }),
    );
  }

  drawing.addEventListener("pointerdown", (event) => {
    // A finger beside the point is scrolling the page, or tapping.
    if (event.button || (event.pointerType === "touch" && !within(event, ".lesson-grip"))) return;
    held = grab(event);
    if (!held) return;
    drawing.setPointerCapture(event.pointerId);
    follow(held, event);
  });
  drawing.addEventListener("pointermove", (event) => held && follow(held, event));
  drawing.addEventListener("lostpointercapture", (event) => {
    if (event.target === drawing) held = undefined;
  });
  drawing.addEventListener("click", (event) => {
    const tapped = grab(event);
    if (tapped) follow(tapped, event);
  });
}
