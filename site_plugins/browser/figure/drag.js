import { within } from "../shared/dom.js";

/**
 * Python says which rectangle drives which sliders ("name low high"); we only interpolate the pointer.
 * @param {HTMLElement} drawing @param {import("./controls.js").Controls} controls
 */
export function enableDrag(drawing, controls) {
  const FRAME = ".lesson-frame[data-x], .lesson-frame[data-y]";
  /** @type {HTMLElement | null} */
  let dragged = null;

  /** @param {HTMLElement} frame @param {MouseEvent} event */
  function follow(frame, { clientX, clientY }) {
    const box = frame.getBoundingClientRect();
    const shares = { x: (clientX - box.left) / box.width, y: (box.bottom - clientY) / box.height };
    controls.slideTo(
      Object.entries(shares).filter(([axis]) => frame.dataset[axis]).map(([axis, share]) => {
        const [name, low, high] = String(frame.dataset[axis]).split(" ");
        return [name, Number(low) + share * (Number(high) - Number(low))];
      }),
    );
  }

  drawing.addEventListener("pointerdown", (event) => {
    // A finger beside the point is scrolling the page, or tapping.
    if (event.button || (event.pointerType === "touch" && !within(event, ".lesson-grip"))) return;
    dragged = within(event, FRAME);
    if (!dragged) return;
    drawing.setPointerCapture(event.pointerId);
    follow(dragged, event);
  });
  drawing.addEventListener("pointermove", (event) => dragged && follow(dragged, event));
  drawing.addEventListener("lostpointercapture", (event) => {
    if (event.target === drawing) dragged = null;
  });
  drawing.addEventListener("click", (event) => {
    const frame = within(event, FRAME);
    if (frame) follow(frame, event);
  });
}
