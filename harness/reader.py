"""A page as its reader uses it."""

import re

from playwright.sync_api import Locator, Page, Worker, expect

LESSON_1, LESSON_2, WORKSHOP = "lecons/ce-que-calcule-un-reseau/", "lecons/retropropagation/", "atelier/"
ON_EXERCISES, ON_CELLS = "ecrire-des-exercices/", "ecrire-des-cellules/"
LESSON_3, LESSON_4 = "lecons/classer-et-generaliser/", "lecons/convolutions-et-recurrence/"
LESSON_5, LESSON_6 = "lecons/derivation-automatique/", "lecons/entrainer-un-reseau-profond/"
LESSON_7, LESSON_8 = "lecons/lire-des-chiffres/", "lecons/predire-la-lettre-suivante/"
LESSON_9 = "lecons/attention/"
LESSONS = (LESSON_1, LESSON_2, LESSON_3, LESSON_4, LESSON_5, LESSON_6, LESSON_7, LESSON_8, LESSON_9)
SLICE_ALONE, REGIONS_ALONE = LESSON_1 + "figure-slice.html", LESSON_1 + "figure-regions.html"
"""Pages of one figure, which are far quicker to load than a lesson."""
GALLERY = "galerie/"
PATIENCE_MS = 40_000
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class Figure:
    def __init__(self, page: Page, key: str) -> None:
        self.page, self.root = page, page.locator(f'lesson-figure[data-key="{key}"]')
        self.alert, self.status = self.root.locator(".lesson-alert"), self.root.locator(".lesson-status")
        self.plot = self.root.locator("[role=img]").first

    def becomes(self, state: str) -> "Figure":
        expect(self.root).to_have_attribute("data-state", state, timeout=PATIENCE_MS)
        return self

    def input(self, name: str) -> Locator:
        return self.root.locator(f'input[name="{name}"]')

    def field(self, name: str) -> Locator:
        return self.root.locator(f'[data-for="{name}"]')

    def output(self, name: str) -> Locator:
        return self.root.locator(f'output[name="{name}"]')

    def button(self, label: str) -> Locator:
        return self.root.get_by_role("button", name=label, exact=True)

    def unfold(self, title: str) -> None:
        self.root.locator("summary", has_text=title).click()

    def type(self, **values: str) -> None:
        for name, text in values.items():
            for summary in self.root.locator(f'details:not([open]):has([data-for="{name}"]) > summary').all():
                summary.click()
            self.field(name).fill(text)

    def shows(self, **readouts: str | re.Pattern[str]) -> None:
        for name, text in readouts.items():
            expect(self.output(name)).to_have_text(text, timeout=PATIENCE_MS)


def her_points(page: Page) -> Locator:
    """The workshop's text area, unfolded."""
    area = page.get_by_label("Mes points", exact=True)
    if not area.is_visible():
        Figure(page, "workshop").unfold("Apporter mes points")
    return area


class Cell:
    def __init__(self, page: Page, rank: int = 0) -> None:
        self.root = page.locator("lesson-cell").nth(rank)
        self.editor, self.output = self.root.get_by_role("textbox"), self.root.get_by_role("log")
        self.status = self.root.locator("[role=status]")

    def press(self, label: str) -> None:
        self.root.get_by_role("button", name=label).click()

    def write(self, code: str) -> None:
        """In the real editor, which takes the text area's place at the first focus."""
        self.editor.focus()
        self.root.locator(".cm-content").press("ControlOrMeta+a")  # `fill` may lose its own selection.
        self.root.page.keyboard.press("Delete")
        self.root.page.keyboard.insert_text(code)

    def holds(self, code: str) -> None:
        expect(self.root.locator(".lesson-printed")).to_have_text(code)
        if self.root.locator("textarea").count():
            expect(self.editor).to_have_value(code)
        else:
            expect(self.editor).to_have_text(code, use_inner_text=True)

    def run(self, code: str | None = None) -> Locator:
        """To its end."""
        if code is not None:
            self.write(code)
        self.press("Exécuter")
        expect(self.root.get_by_role("button", name="Arrêter")).to_be_disabled(timeout=PATIENCE_MS)
        return self.output


def all_live(page: Page) -> None:
    page.locator("lesson-figure").first.wait_for()
    expect(page.locator('lesson-figure:not([data-state="live"])')).to_have_count(0, timeout=PATIENCE_MS)


def end_the_start(page: Page) -> None:
    """For its first moments, a page does not lay out what is off screen. That has no size and no text."""
    page.evaluate("document.documentElement.classList.remove('lesson-starting')")


def lay_out_all(page: Page) -> None:
    """Before measuring: a font is fetched only once some text needs it."""
    end_the_start(page)
    page.evaluate("Promise.all([...document.fonts].map(font => /Lesson/.test(font.family) && font.load()))")


def hurry_players(page: Page) -> None:
    """From the next load, players do not wait between steps. Long timers, such as Python's patience, stay."""
    page.add_init_script(
        "{ const set = setTimeout; setTimeout = (then, ms) => set(then, ms > 250 ? ms : 0) }"
    )


def python_workers(page: Page) -> list[Worker]:
    return [worker for worker in page.workers if worker.url.endswith("/worker.js")]


def swipe(page: Page, start: tuple[float, float], end: tuple[float, float]) -> None:
    """With real touch events."""
    session = page.context.new_cdp_session(page)
    for step in range(11):
        x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
