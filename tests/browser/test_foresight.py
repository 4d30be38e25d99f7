"""Python draws ahead of a moving slider, and that changes nothing but the delay."""

from harness.reader import SLICE_ALONE, Figure

# Gives the output as it stands before any other task runs, such as one that brings the worker's reply.
STEP = """async (slider, steps) => {
  slider.stepUp(steps);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  for (let i = 0; i < 20; i++) await undefined;
  return slider.closest("lesson-figure").querySelector("output[name=output]").textContent;
}"""
IDLE = """async () => {
  const { python } = document.querySelector("lesson-figure");
  for (let i = 0; i < 30; i++) await python.ask(() => undefined);
}"""


def test_the_next_position_is_there_at_once_and_is_that_of_the_other_controls(visit):
    page = visit(SLICE_ALONE)
    page.evaluate("performance.now = () => 0")  # However busy the machine, the figure counts as quick.
    figure = Figure(page, "slice")
    # With both neurons on, y = 0.5 (0.1 x1 + 0.3 x2) - 0.5 (0.2 x1 + 0.4 x2) = -0.05 (x1 + x2).
    figure.type(x1="2")
    figure.shows(output="−0,2")
    page.evaluate(IDLE)
    assert figure.input("x1").evaluate(STEP, 10) == "−0,25"
    page.evaluate(IDLE)
    figure.type(x2="1")
    figure.shows(output="−0,2")
    figure.input("x1").evaluate(STEP, 10)
    figure.shows(output="−0,25")


def test_her_place_is_kept_when_the_page_gets_its_true_heights(page, host):
    """Measured just before and after that change, since fonts and nearby blocks move the page too."""
    page.add_init_script("""
      addEventListener("DOMContentLoaded", () => {
        const { style, classList } = document.documentElement;
        const figure = document.querySelector("lesson-figure[name=slice]");
        const place = () => ({ top: figure.getBoundingClientRect().top, scrolled: scrollY });
        style.overflowAnchor = "none";
        figure.scrollIntoView();
        classList.remove = (...names) => {
          const before = place();
          DOMTokenList.prototype.remove.apply(classList, names);
          if (names.includes("lesson-starting")) queueMicrotask(() => window.places = [before, place()]);
        };
      }, { capture: true });""")
    page.goto(host.url + "lecons/ce-que-calcule-un-reseau/")
    before, after = page.wait_for_function("window.places").json_value()
    assert abs(after["scrolled"] - before["scrolled"]) > 500
    assert abs(after["top"] - before["top"]) < 5
