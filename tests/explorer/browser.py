"""The page in Chromium, with whatever went wrong in it."""

import csv
from urllib.parse import parse_qs, urlencode

from playwright.sync_api import expect

TOKEN = "a-token+of/the=tests"
PATIENCE = 90_000  # milliseconds; a first question loads its models


class Explorer:
    def __init__(self, page, origin):
        self.page, self.origin, self.faults = page, origin, []
        page.set_default_timeout(PATIENCE)
        own = (f"{origin}/", f"blob:{origin}/")
        page.on("request", lambda sent: sent.url.startswith(own) or self.faults.append(sent.url))
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))

    def open(self, view, **state):
        self.page.goto(f"{self.origin}/#/{view}?{urlencode(state, doseq=True)}")
        return self.settled()

    def settled(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        expect(self.page.locator("main .region")).not_to_have_count(0)
        expect(self.page.locator("[aria-busy]")).to_have_count(0)
        assert self.page.locator("main img, main script, main b").count() == 0
        return self.page

    def node(self, name):
        return self.page.locator(f'.node[aria-label^="{name},"]').first

    def state(self):
        return parse_qs(self.page.url.partition("?")[2])

    def saved(self, name):
        """The file that the button of this name downloads."""
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name, exact=True).click()
        return download.value.path()

    def saved_table(self, name):
        with self.saved(f"{name} as CSV").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def refused(self, status):
        """Chromium logs each 4xx, so take the expected ones off the faults."""
        assert self.faults and all(f"status of {status}" in fault for fault in self.faults)
        self.faults.clear()
