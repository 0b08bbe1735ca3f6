"""Browser tests drive headless Chromium, or Firefox if $BROWSER_UNDER_TEST says so."""

import contextlib
import os
import shutil

import pytest
from browser.page import Page, ask_for_motion, console_messages
from cli.conftest import root, simulate  # noqa: F401
from cli.server import Server
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.firefox.service import Service as FirefoxService

IS_FIREFOX = os.environ.get("BROWSER_UNDER_TEST") == "firefox"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_program(name):
    path = shutil.which(name)
    if path is None:
        pytest.fail(f"{name} is not on PATH; run scripts/install-packages test")
    return path


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    service = FirefoxService(find_program("geckodriver"), log_path=os.devnull)
    driver = webdriver.Firefox(service=service, options=options)
    driver.set_window_size(1200, 1000)
    return driver


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium")
    # Chromium's sandbox cannot start as root.
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)


def pytest_collection_modifyitems(items):
    """Only Chromium can be told its width, its wish for motion and where to download."""
    if IS_FIREFOX:
        items[:] = [item for item in items
                    if "set_width" not in item.fixturenames and not item.get_closest_marker("chromium_only")]


@pytest.fixture(scope="session")
def browser():
    driver = start_firefox() if IS_FIREFOX else start_chromium()
    yield driver
    driver.quit()


@pytest.fixture
def set_width(browser):
    """Sets the width of the page in CSS pixels, which may be less than a window's least."""

    def resize(width, height=900):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    yield resize
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


@pytest.fixture
def open_page(browser, simulate):  # noqa: F811
    """Starts a server with these options, and opens its page."""
    if not IS_FIREFOX:
        browser.set_window_size(1200, 1000)
        ask_for_motion(browser, False)
        console_messages(browser)
    with contextlib.ExitStack() as servers:
        yield lambda *options: Page(browser, servers.enter_context(Server(simulate, *options)))
        # A later server may get the same port, and so the same storage. Without it, a page asks before it is left.
        browser.execute_script("BeforeUnloadEvent.prototype.preventDefault = () => {}")
        browser.execute_script("if (location.host) { localStorage.clear(); sessionStorage.clear(); }")
        browser.get("about:blank")
    # No script may fail or breach the security policy. The network's entries are refusals that tests ask for.
    assert [entry for entry in console_messages(browser) if entry["source"] != "network"] == []


@pytest.fixture
def page(open_page):
    return open_page()
