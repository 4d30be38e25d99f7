"""The site in the engines that Playwright cannot drive here: `make test-browsers`, on Linux."""

import re
import shutil
import subprocess
from contextlib import suppress

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.common import JavascriptException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from harness.chromium import install_system_packages
from harness.reader import LESSON_1, ON_CELLS, PATIENCE_MS, WORKSHOP, Figure

SLICE = "lesson-figure[name=slice]"


def program(name, package):
    if not shutil.which(name):
        install_system_packages(package)
    return shutil.which(name) or pytest.fail(f"{name} is missing: sudo apt-get install {package}")


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr", "firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def webkitgtk():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver", "webkit2gtk-driver"))
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            service.env = {**service.env, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Reader:
    def __init__(self, driver):
        self.driver = driver

    def soon(self, selector, attribute, value):
        script, seen = "return document.querySelector(arguments[0])?.[arguments[1]]", [None]

        def is_so(_):
            seen[0] = self.driver.execute_script(script, selector, attribute)
            return seen[0] == value

        with suppress(TimeoutException):
            WebDriverWait(self.driver, 90, ignored_exceptions=[JavascriptException]).until(is_so)
        assert seen[0] == value

    def use(self, selector, keys=Keys.ENTER):
        element = self.driver.find_element(By.CSS_SELECTOR, selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.send_keys(keys)


@pytest.fixture(params=["firefox", "webkitgtk"])
def she(request):
    driver = request.getfixturevalue(request.param)
    print(f"\n{request.param} {driver.capabilities['browserVersion']}")
    return Reader(driver)


def test_a_slider_moves_its_figure(she, host):
    she.driver.get(host.url + LESSON_1)
    she.use(f"{SLICE} [name=x1]", Keys.ARROW_RIGHT * 10)
    she.soon(f"{SLICE} [name=output]", "value", "−0,2")
    she.soon(f"{SLICE}[data-state=live] [data-for=x1]", "value", "2")
    assert not she.driver.find_elements(By.CSS_SELECTOR, "lesson-figure[data-state=error]")


def test_an_exercise_reads_a_number_and_a_formula(she, host):
    she.driver.get(host.url + LESSON_1)
    for exercise, typed, verdict in [(1, "15+8=23", "right"), (2, "7", "wrong"), (9, "2(1-x)", "right")]:
        she.use(f"#lesson-exercise-{exercise} input", typed + Keys.ENTER)
        she.soon(f"#lesson-exercise-{exercise}[data-verdict={verdict}] input", "value", typed)


def test_a_cell_runs_numpy(she, host):
    she.driver.get(host.url + ON_CELLS)
    cell = "lesson-cell[data-code*=numpy]"
    she.use(f"{cell} [data-action=run]")
    she.soon(f"{cell} [role=status]", "textContent", "Terminé.")
    she.soon(f"{cell} [role=log]", "textContent", "[0.7 1. ]\n")


@pytest.mark.parametrize("which", ["host", "instant_host"])
def test_back_forward_and_a_reload_show_her_work_and_not_what_she_has_erased(request, she, which):
    def is_as_she_left_it():
        she.soon("lesson-question[data-verdict=right] input", "value", "23")
        she.soon(f"{SLICE} output[name=output]", "value", "−0,2")

    she.driver.get(request.getfixturevalue(which).url + LESSON_1)
    she.use("lesson-question input", "23" + Keys.ENTER)
    she.use(f"{SLICE} [name=x1]", Keys.ARROW_RIGHT * 10)
    is_as_she_left_it()
    she.use("article a[href*=retropropagation]")
    she.soon("lesson-figure[name=descent]:defined", "id", "figure-descent")
    she.use("lesson-question input", "7")
    she.driver.back()
    is_as_she_left_it()
    she.driver.refresh()
    is_as_she_left_it()
    she.driver.forward()
    she.soon("lesson-question input", "value", "7")
    she.use("lesson-work [data-action=erase]")
    she.driver.back()
    she.soon(f"{SLICE} output[name=output]", "value", "−0,15")
    she.soon("lesson-question input", "value", "")


def test_a_workshop_link_gives_chromiums_losses(she, host, visit):
    link = WORKSHOP + "#workshop?data=three&activation=tanh&optimiser=adam&epoch=30&changes=9:w1.0.0:2;"
    in_chromium = Figure(visit(link), "workshop")
    expect(in_chromium.plot).to_have_attribute("aria-label", re.compile(r"^Époque 30\."), timeout=PATIENCE_MS)
    she.driver.get(host.url + link)
    for name in ("train", "test"):
        she.soon(f"output[name={name}]", "textContent", in_chromium.output(name).text_content())
    she.soon(".lesson-counter b", "textContent", "30")
