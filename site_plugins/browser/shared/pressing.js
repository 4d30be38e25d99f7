// A field says "change" as the mouse goes down elsewhere. If a message came or went just then, the page would move
// under the pointer, and the click would miss its button.

/** What waits for the mouse to come up, while it is down. @type {(() => void)[] | undefined} */
let waiting;

export function watchMouse() {
  addEventListener("mousedown", () => waiting ??= [], { capture: true });
  for (const type of ["mouseup", "dragend", "contextmenu", "keydown"]) {
    addEventListener(type, () => {
      const actions = waiting ?? [];
      waiting = undefined;
      for (const action of actions) action();
    }, { capture: true });
  }
}

/** @param {() => void} action */
export const onceReleased = (action) => void (waiting ? waiting.push(action) : action());
