"""Headless Chromium, which can reach no host."""

import json
import os
import shutil
from contextlib import contextmanager

from selenium.webdriver import Chrome, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

WIDTHS = {"desktop": 1200, "phone": 375}
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"),
]


@contextmanager
def chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    assert program, "Install chromium."
    assert driver, "Install chromium-driver."
    options = ChromeOptions()
    options.binary_location = program
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    # As root it does not start with its sandbox.
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    with Chrome(options, ChromeService(driver)) as browser:
        yield browser


class Tab:
    """What a reader sees and does, at one width."""

    def __init__(self, browser, width, height=900):
        self.browser, self.width, self.run = browser, width, browser.execute_script
        mask = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", mask)

    def open(self, page, address=""):
        # From the same page, a new fragment would load nothing.
        self.browser.get("about:blank")
        self.browser.get(page.as_uri() + address)

    def visible(self, selector):
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())", selector
        )

    def texts(self, selector):
        found = self.run("return arguments[0].map(e => e.innerText ?? e.textContent)", self.visible(selector))
        return [" ".join(text.split()) for text in found]

    def until(self, condition):
        return WebDriverWait(self.browser, 20, 0.05).until(lambda _: condition())

    def drawn(self, selector):
        return self.until(lambda: self.texts(selector))

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def scroll_to(self, selector):
        element = self.visible(selector)[0]
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def click(self, selector):
        self.scroll_to(selector).click()

    def search(self, words):
        self.find("#search").send_keys(Keys.CONTROL, "a", Keys.NULL, words)

    def box(self, selector):
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", self.visible(selector)[0])

    def faults(self):
        """The console's errors, and the requests for anything but the page, since this was last asked."""
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        asked = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
        urls = [
            one["request"]["url"]
            for one in asked
            if one.get("type") != "Document" or not one["documentURL"].startswith("file:")
        ]
        errors = [entry["message"] for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"]
        return sorted({*errors, *(url for url in urls if not url.startswith(("data:", "about:")))})
