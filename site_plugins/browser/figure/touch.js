const DECIDED_PX = 8;

/** A slider jumps to a finger as it lands, even one that is only scrolling the page. So its moves are held back
 * until the finger has gone sideways, or has lifted without going anywhere.
 * @param {HTMLElement} root */
export function letFingersScroll(root) {
  /** @type {{slider: HTMLInputElement, x: number, y: number, before: string, held?: string, scrolls?: boolean}=} */
  let touch;
  const watching = { capture: true, passive: true };

  const release = () => {
    const { slider, held, scrolls } = touch ?? {};
    touch = undefined;
    if (!slider || held === undefined || scrolls) return;
    slider.value = held;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  root.addEventListener("touchstart", ({ target: slider, touches: [{ clientX: x, clientY: y }] }) => {
    if (slider instanceof HTMLInputElement && slider.type === "range") touch = { slider, x, y, before: slider.value };
  }, watching);
  root.addEventListener("input", (event) => {
    if (event.target !== touch?.slider || !touch) return;
    event.stopImmediatePropagation();
    touch.held = touch.slider.value;
    touch.slider.value = touch.before;
  }, { capture: true });
  root.addEventListener("touchmove", ({ touches: [{ clientX, clientY }] }) => {
    if (!touch || touch.scrolls) return;
    const across = Math.abs(clientX - touch.x), down = Math.abs(clientY - touch.y);
    if (Math.max(across, down) < DECIDED_PX) return;
    if (across > down) release();
    else touch.scrolls = true;
  }, watching);
  root.addEventListener("touchend", release, watching);
  root.addEventListener("touchcancel", () => touch = undefined, watching);
}
