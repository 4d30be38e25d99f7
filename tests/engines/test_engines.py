"""The slider, in the engines that Playwright cannot drive here: `make test-browsers`, on Linux."""

import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from harness.chromium import install_system_packages
from harness.reader import LESSON_1
from harness.server import Host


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


@pytest.mark.parametrize("engine", ["firefox", "webkitgtk"])
def test_the_slider_moves_the_figure(request, site, engine):
    driver = request.getfixturevalue(engine)
    print(f"\n{engine} {driver.capabilities['browserVersion']}")

    def element(selector):
        return driver.find_element(By.CSS_SELECTOR, f"lesson-figure[name=slice] {selector}")

    with Host(site, "/cours/") as host:
        driver.get(host.url + LESSON_1)
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element("[name=x1]"))
        element("[name=x1]").send_keys(Keys.ARROW_RIGHT * 10)
        WebDriverWait(driver, 60).until(lambda _: element("[name=output]").text == "−0,2")
        assert element("[data-for=x1]").get_property("value") == "2"
        assert not driver.find_elements(By.CSS_SELECTOR, "lesson-figure[data-state=error]")


@pytest.mark.parametrize("engine", ["firefox", "webkitgtk"])
def test_work_outlives_back_forward_and_a_reload(request, instant_host, engine):
    driver = request.getfixturevalue(engine)

    def soon(selector, attribute, value):
        script = "return document.querySelector(arguments[0])?.[arguments[1]]"
        WebDriverWait(driver, 60).until(lambda _: driver.execute_script(script, selector, attribute) == value)

    def use(selector, keys):
        element = driver.find_element(By.CSS_SELECTOR, selector)
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.send_keys(keys)

    def is_as_she_left_it():
        soon("lesson-question[data-verdict=right] input", "value", "23")
        soon("lesson-figure[name=slice] output[name=output]", "value", "−0,2")

    driver.get(instant_host.url + LESSON_1)
    use("lesson-question input", "23" + Keys.ENTER)
    use("lesson-figure[name=slice] [name=x1]", Keys.ARROW_RIGHT * 10)
    is_as_she_left_it()
    use("article a[href*=retropropagation]", Keys.ENTER)
    soon("lesson-figure[name=descent]", "id", "figure-descent")
    use("lesson-question input", "7")
    driver.back()
    is_as_she_left_it()
    driver.forward()
    soon("lesson-question input", "value", "7")
    driver.back()
    is_as_she_left_it()
    driver.refresh()
    is_as_she_left_it()
