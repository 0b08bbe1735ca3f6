"""The page of `simulate serve`, as a person sees and uses it."""

import contextlib

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import alert_is_present
from selenium.webdriver.support.ui import Select, WebDriverWait

SEED = 42


class Page:
    def __init__(self, browser, server, address=f"?seed={SEED}"):
        self.browser = browser
        self.server = server
        browser.get(server.address + address)
        self.settle()

    def __call__(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def until(self, condition):
        wait = WebDriverWait(self.browser, 60, poll_frequency=0.03, ignored_exceptions=[StaleElementReferenceException])
        wait.until(lambda _: condition())

    def settle(self):
        self.until(lambda: self("#play-view").get_attribute("aria-busy") == "false")

    def click(self, selector):
        self(selector).click()
        self.settle()

    def answer(self, selector, agrees):
        """Clicks a button that asks a question, and answers it."""
        self(selector).click()
        question = WebDriverWait(self.browser, 60).until(alert_is_present())
        (question.accept if agrees else question.dismiss)()
        self.settle()

    def reload(self):
        self.browser.refresh()
        self.settle()

    @contextlib.contextmanager
    def in_new_tab(self):
        first, address = self.browser.current_window_handle, self.browser.current_url
        self.browser.switch_to.new_window("tab")
        try:
            self.browser.get(address)
            self.settle()
            yield
        finally:
            self.browser.close()
            self.browser.switch_to.window(first)

    def choose(self, selector, value):
        Select(self(selector)).select_by_value(value)
        self.settle()

    def type(self, selector, text):
        self(selector).clear()
        self(selector).send_keys(text)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def cells(self, selector):
        # One script reads them all, since the page may draw the table again at any moment.
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0] + ' tr')]"
            ".map(row => [...row.querySelectorAll('td')].map(cell => cell.innerText.trim()))", selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def game_text(self):
        return self("#editor-text").get_property("value")

    def write_game(self, text):
        """Replaces the editor's text at once, as pasting does."""
        self.browser.execute_script(
            """arguments[0].value = arguments[1];
            arguments[0].dispatchEvent(new InputEvent("input", {inputType: "insertFromPaste"}));""",
            self("#editor-text"), text)

    def is_in_view(self, selector):
        """Whether its middle is on the screen, with nothing over it."""
        return self.browser.execute_script(
            """const box = arguments[0].getBoundingClientRect();
            return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))""",
            self(selector))

    def open_simulate_view(self):
        self.click("#to-simulate")
        self.until(self("#run-button").is_displayed)

    def fits(self):
        return self.browser.execute_script("const e = document.documentElement; return e.scrollWidth <= e.clientWidth")


def ask_for_motion(browser, wanted):
    feature = {"name": "prefers-reduced-motion", "value": "no-preference" if wanted else "reduce"}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})


def console_messages(browser):
    """Those since the last call. Only Chromium's driver passes them on."""
    return browser.get_log("browser") if browser.name != "firefox" else []


def played(simulate, game, rounds, *options):
    return simulate.json("play", "--game", game, "--seed", SEED, "--rounds", rounds, *options)
