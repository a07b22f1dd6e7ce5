"""WebKit and Firefox through Selenium, and a TV's Chromium 87 through Qt. `.ci/programs` installs them."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By

PATIENCE = 60
# A browser reaches nothing but the test's own server, so it must not be handed a proxy.
_PROXIES = ("http_proxy", "https_proxy", "all_proxy")


def needed(found, name):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is missing: .ci/programs installs it")
    return str(found)


def _environment(folder, **more):
    """Whatever the browser stores goes into `folder`."""
    homes = {name: str(folder) for name in ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")}
    return {name: value for name, value in os.environ.items() if name.lower() not in _PROXIES} | homes | more


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit(folder):
    program = needed(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), "WebKit")
    driver = needed(shutil.which("WebKitWebDriver"), "WebKit's driver")
    screen = [needed(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with _running(screen) as xvfb:
        environment = _environment(folder, DISPLAY=f":{xvfb.stdout.readline().strip()}", NO_AT_BRIDGE="1")
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        options = webdriver.WebKitGTKOptions()
        options.binary_location = program
        options.add_argument("--automation")
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment)) as browser:
            yield browser


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    # Its own services are not called on: every name is loopback.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    service = webdriver.FirefoxService(needed(shutil.which("geckodriver"), "geckodriver"), env=_environment(folder))
    with webdriver.Firefox(options, service) as browser:
        yield browser


def until(read, wanted=bool):
    """Waits until what `read` returns passes `wanted`. A page that is loading counts as not yet."""
    deadline, seen = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        with suppress(WebDriverException):
            if wanted(seen := read()):
                return seen
        time.sleep(0.1)
    raise AssertionError(f"still {seen!r} after {PATIENCE} s")


class Screen:
    """What tests read from a page. A subclass has `run`, which takes the body of a function."""

    def texts(self, selector):
        return self.run(f"return [...document.querySelectorAll({json.dumps(selector)})].map((e) => e.innerText.trim())")

    def reads(self, selector, words):
        until(lambda: self.texts(selector) or [], lambda texts: any(words in text for text in texts))
        return self

    def sees(self, a, b):
        until(lambda: [self.texts("#total-a"), self.texts("#total-b")], [[str(a)], [str(b)]].__eq__)
        return self


class OtherPhone(Screen):
    """The taps of `tests.support.browser.Phone`, for a Selenium driver."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def run(self, script):
        return self.driver.execute_script(script)

    def goto(self, path):
        self.driver.get(self.url + path if path.startswith("/") else path)
        return self

    def find(self, selector):
        return until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def tap(self, *targets):
        for target in targets:
            for each in [f"key-{digit}" for digit in str(target)] if isinstance(target, int) else [target]:
                selector = f"#{each}" if each.replace("-", "_").isidentifier() else each
                until(lambda selector=selector: self._click(selector), lambda done: done is True)
        return self

    def _click(self, selector):
        element = self.driver.find_element(By.CSS_SELECTOR, selector)
        if self.driver.execute_script(_COVERED, element):
            return f"{selector} is covered or disabled"
        element.click()
        return True

    def ready(self):
        self.find("#entry[data-ready]")
        return self


_COVERED = """const [element] = arguments;
element.scrollIntoView({ block: "center" });
const box = element.getBoundingClientRect();
const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
return document.readyState !== "complete" || element.disabled || !element.contains(top);"""


class OldTv(Screen):
    def __init__(self, process):
        self._process = process

    def _ask(self, *order):
        print(json.dumps(order), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def goto(self, url):
        assert self._ask("open", url)
        return self

    def run(self, script):
        return self._ask("run", f"(() => {{ {script} }})()")

    def photograph(self, path):
        assert self._ask("photograph", str(path))


@pytest.fixture(params=[webkit, firefox], ids=["webkit", "firefox"])
def other_phone(request, server, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param(tmp_path) as driver:
        driver.set_window_size(500, 900)
        yield OtherPhone(driver, server.url)


@pytest.fixture
def old_tv(tmp_path):
    needed(next(Path("/usr/lib/python3/dist-packages/PyQt5").glob("QtWebEngineWidgets*.so"), None), "Qt 5's Chromium")
    flags = "--no-sandbox --disable-gpu --no-proxy-server"
    environment = _environment(tmp_path, QT_QPA_PLATFORM="offscreen", QTWEBENGINE_CHROMIUM_FLAGS=flags)
    environment["QT_QUICK_BACKEND"] = "software"
    command = ["/usr/bin/python3", "-I", str(Path(__file__).with_name("old_tv.py"))]
    with _running(command, stdin=subprocess.PIPE, env=environment) as process:
        yield OldTv(process)
