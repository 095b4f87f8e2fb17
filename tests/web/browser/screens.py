"""Chromium, and one person's screen in it."""

import shutil

from playwright.sync_api import expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
DESK = {"viewport": {"width": 1366, "height": 768}}
OPEN_OPTIONS = ".question .take:not([aria-disabled=true])"
# Whatever pokes out at the side, or could be scrolled sideways.
TOO_WIDE = """() => [...document.querySelectorAll("html, body *")]
  .filter((one) => one.checkVisibility() && !one.closest(".spoken, svg, .roll, .flying, .face"))
  .filter((one) => {
    const box = one.getBoundingClientRect();
    const scrolls = /auto|scroll/.test(getComputedStyle(one).overflowX) || one.tagName == "HTML";
    const isOutside = box.right > document.documentElement.clientWidth + 1 || box.left < -1;
    return isOutside || (scrolls && one.scrollWidth > one.clientWidth);
  })
  .map((one) => one.tagName + "." + one.className)"""

expect.set_options(timeout=15_000)


class Screen:
    """A browser of its own, with its own storage. `faults` are script errors and CSP reports."""

    def __init__(self, browser, link, device=DESK, pace="instant", **options):
        self.context = browser.new_context(
            **{"locale": "en-GB", "reduced_motion": "reduce", **device, **options}
        )
        self.context.add_init_script(
            f"try {{ localStorage['cardwright:pace'] = '{pace}' }} catch {{}}"
        )
        self.page, self.faults = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note)
        self.page.set_default_timeout(15_000)
        self.find = self.page.locator
        self.page.goto(link)

    def _note(self, message):
        if message.type == "error" and "net::ERR" not in message.text:
            self.faults.append(f"{message.text} {message.location['url']}")

    def button(self, name):
        """In the front sheet, if one is open."""
        within = self.find("dialog").last if self.find("dialog").count() else self.page
        return within.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """By keyboard, since the page ignores a second click on the same spot."""
        self.button(name).first.press("Enter")

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Take a seat")

    @property
    def question(self):
        """The id of the question that can be answered now, if there is one."""
        return self.page.evaluate(
            "open => document.querySelector(open)?.closest('.question').dataset.question",
            OPEN_OPTIONS,
        )

    @property
    def options(self):
        return self.find(f"{OPEN_OPTIONS} .grow").all_inner_texts()

    def await_question(self):
        self.find(OPEN_OPTIONS).first.wait_for()
        return self.question

    def answer(self, number=0):
        self.find(OPEN_OPTIONS).nth(number).dispatch_event("click")

    @property
    def is_over(self):
        return self.find(".verdict").count() > 0

    @property
    def too_wide(self):
        return self.page.evaluate(TOO_WIDE)
