"""One of each thing to do, in Firefox and WebKit. Only `.ci/run` runs these."""

import shutil
import socket
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.wait import WebDriverWait
from urllib3.exceptions import HTTPError

from tests.site.conftest import unavailable
from tests.site.work import PRINTABLE

# Firefox's own services look up names, and go round a proxy that does not answer.
FIREFOX_OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or unavailable(f"There is no {names[0]} on the PATH. See .ci/run.")


def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.proxy = proxy
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.preferences.update(FIREFOX_OFFLINE)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit(proxy, starts=3):
    """It has no headless mode, so it needs a screen: xvfb-run gives one.

    Now and then it crashes before it has a window, and its driver would wait for it for ever.
    """
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy
    for start in range(1, starts + 1):
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
        service.start()
        try:
            config = ClientConfig(service.service_url, timeout=90)
            try:
                driver = webdriver.Remote(
                    service.service_url, options=options, client_config=config
                )
            except HTTPError:
                if start == starts:
                    raise
                continue
            with driver:
                yield driver
            return
        finally:
            service.process.kill()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, site):
    """At chapter 3. All but the site goes to a proxy: a port held here, which never answers."""
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{dead_end.getsockname()[1]}"
        proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        with request.param(proxy) as driver:
            driver.set_window_size(900, 900)
            driver.get(f"{site}book/03-differentiating.html")
            driver.execute_async_script("MathJax.startup.promise.then(arguments[0])")
            yield driver


def find(within, selector):
    return within.find_element(By.CSS_SELECTOR, selector)


def click(node):
    """In the middle of the window, where the page's header cannot cover it."""
    node.parent.execute_script(
        "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", node
    )
    node.click()


def press(root, label):
    click(root.find_element(By.XPATH, f".//button[.='{label}']"))


def replace_text(root, text):
    click(find(root, "[role=textbox]"))
    keys = ActionChains(root.parent).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
    keys.send_keys(text).perform()


def outcome(root):
    status = find(root, "[role=status]")
    WebDriverWait(root.parent, 300).until(
        lambda _: status.get_attribute("data-state") in ("right", "wrong")
    )
    return status.text


def test_an_exercise(driver):
    root = find(driver, ".exercise[data-name=line_from_sums]")
    lines = [
        "def line_from_sums(x, y):",
        "dx = x - x.mean()",
        "k = dx @ y / (dx @ dx)",
        "return y.mean() - k * x.mean(), k",
    ]
    replace_text(root, Keys.ENTER.join(lines))
    press(root, "Check")
    assert outcome(root).startswith("Correct")


@pytest.mark.parametrize(
    "box", [".exercise[data-kind=code]", ".exercise[data-kind=number]", ".live"]
)
def test_every_printable_key(driver, box):
    root = find(driver, box)
    if box == ".live":
        press(root, "Edit and run")
    for keys in (PRINTABLE[:48], PRINTABLE[48:]):  # a number box holds only 60
        replace_text(root, keys)
        editor = find(root, "[role=textbox]")
        assert (editor.get_property("value") or editor.get_property("textContent")) == keys
    if box == ".live":
        press(root, "Restore the original")


def test_a_question(driver):
    root = find(driver, ".question.right-2")
    choices = root.find_elements(By.CSS_SELECTOR, "input[type=radio]")
    click(choices[0])
    assert outcome(root).startswith("No")
    click(choices[1])
    assert outcome(root).startswith("Right")


def test_a_live_example(driver):
    cell = driver.find_element(
        By.XPATH, "//div[contains(@class, 'tag_live')][contains(., 'sp.diff')]"
    )
    root = find(cell, ".live")

    def formulas(within, selector):
        found = within.find_elements(By.CSS_SELECTOR, f"{selector} mjx-assistive-mml")
        return [formula.get_property("textContent") for formula in found]

    press(root, "Edit and run")
    assert outcome(root) == "Done."
    assert formulas(root, ".live-result") == formulas(cell, ":scope > .cell_output") != []
    replace_text(root, "sp.diff(C**3, C)")
    press(root, "Run")
    assert outcome(root) == "Done."
    assert formulas(root, ".live-result") == ["3C2"]
    press(root, "Restore the original")
    assert find(cell, ".cell_input").is_displayed()


def test_a_figure(driver, site):
    driver.get(f"{site}book/02-why-squares.html")
    driver.execute_async_script("MathJax.startup.promise.then(arguments[0])")
    figure = find(driver, ".interactive-figure:has(.figure-handle)")
    readout, handle = find(figure, ".figure-readout"), find(figure, ".figure-handle")

    def top():
        return float(handle.value_of_css_property("top").removesuffix("px"))

    WebDriverWait(driver, 30).until(lambda _: readout.text and top() > 0)  # until it is drawn
    click(readout)

    words, before = readout.text, top()
    ActionChains(driver).click_and_hold(handle).move_by_offset(0, -30).release().perform()
    WebDriverWait(driver, 30).until(lambda _: readout.text != words)
    assert top() == pytest.approx(before - 30, abs=5)
