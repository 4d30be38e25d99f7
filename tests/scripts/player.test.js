import assert from "node:assert/strict";
import { Player } from "../../site_plugins/browser/figure/player.js";
import { speak } from "../../site_plugins/browser/shared/words.js";

speak({ play: "Lecture", pause: "Pause" });

class FakeButton {
  /** @param {string} play */
  constructor(play) {
    this.dataset = { play };
  }
  closest() {
    return this;
  }
}
Object.assign(globalThis, { Element: FakeButton, document: { hidden: false } });

/** A player of three steps, on a figure that draws at once. @param {object} [options] */
function playerWith(options = {}) {
  const counter = { value: "0", max: "3" }, label = { textContent: "" };
  /** @type {string[]} */
  const drawn = [];
  /** @type {any} */
  const figure = {
    controls: { input: () => counter, set: (/** @type {{step: string}} */ { step }) => counter.value = step },
    update: () => drawn.push(counter.value),
    clearMessage() {},
    guardingChanges: (/** @type {() => void} */ action) => action(),
  };
  /** @type {any} */
  const root = {
    dataset: { name: "step", speed: "25", ...options },
    addEventListener: (/** @type {string} */ _, /** @type {unknown} */ listener) => root.onclick = listener,
    querySelector: () => label,
  };
  const press = (/** @type {string} */ action) => root.onclick({ target: new FakeButton(action) });
  return { player: new Player(root, figure), figure, press, drawn, counter, label };
}

Deno.test("steps stay between the two ends, and a halted figure goes no further", () => {
  const { figure, press, drawn } = playerWith();
  for (const action of ["back", "step", "step", "step", "step", "back", "rewind"]) press(action);
  figure.halted = true;
  press("step");
  assert.deepEqual(drawn, ["0", "1", "2", "3", "3", "2", "0"]);
});

Deno.test("play runs to the end and stops; played again, it starts over", async () => {
  const { press, drawn, label } = playerWith();
  const playing = press("play");
  assert.equal(label.textContent, "Pause");
  await playing;
  await press("play");
  assert.deepEqual([drawn.join(""), label.textContent], ["0123301233", "Lecture"]);
});

Deno.test("a replay goes in slices to its goal, and a move of another control ends it", async () => {
  const { player, drawn, counter } = playerWith({ restarts: "" });
  counter.max = "30";
  await player.replay(25);
  assert.deepEqual([drawn, player.goal], [["0", "1", "3", "7", "15", "25", "25"], undefined]);
  const replaying = player.replay(30);
  assert.deepEqual(player.goal, { step: "30" });
  player.noteChange("rate");
  await replaying;
  assert.deepEqual([counter.value, player.goal], ["0", undefined]);
});

Deno.test("moving another control rewinds only a player that restarts", () => {
  const steps = [{ restarts: "" }, {}].map((options) => {
    const { player, press, counter } = playerWith(options);
    press("step");
    player.noteChange("rate");
    return counter.value;
  });
  assert.deepEqual(steps, ["0", "1"]);
});
