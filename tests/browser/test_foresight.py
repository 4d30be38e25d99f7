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
    page.add_init_script("""
      addEventListener("DOMContentLoaded", () => {
        document.documentElement.style.overflowAnchor = "none";
        document.querySelector("lesson-figure[name=slice]").scrollIntoView();
      }, { capture: true });""")
    page.goto(host.url + "lecons/ce-que-calcule-un-reseau/")
    assert 0 <= Figure(page, "slice").becomes("live").root.bounding_box()["y"] < 150
