"""Browser tests drive headless Chromium, and run the program that $SIMULATE names, or else build/simulate."""

import os
import shutil

import pytest
from cli.conftest import root, simulate  # noqa: F401
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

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


@pytest.fixture(scope="session")
def browser():
    """A Selenium driver. `browser.get_log("browser")` gives the console's messages since it was last called."""
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium")
    # Chromium's sandbox cannot start as root.
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)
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
