"""A built pocket edition, a static host for it, and a phone that keeps its storage from one launch to the next."""

import os
import signal
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, FLAGS, PHONE, Phone

SUB_PATH = "/some/where/"


def built():
    return Path(os.environ["QAID_TEST_POCKET"])


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        host.asked.append(self.path)
        if host.drops(self.path):
            self.close_connection = True
        elif self.path.startswith(SUB_PATH):
            self.directory, self.path = host.folder, self.path.removeprefix(SUB_PATH[:-1])
            super().do_GET()
        else:
            self.send_error(404)

    def end_headers(self):
        # Only the pocket's own cache may account for what works once the host has stopped.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class StaticHost:
    """Serves `folder` under a sub-path. It hangs up on the paths for which `drops` is true."""

    def __init__(self, folder):
        self.folder, self.port, self.asked, self.drops, self.server = str(folder), 0, [], lambda path: False, None

    def start(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), _Files)
        self.server.host, self.port = self, self.server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=partial(self.server.serve_forever, 0.05), daemon=True).start()
        return self

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
        self.server = None

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


class Pocket:
    """Chromium with a profile on disk. `shell` is the tab, and `app` the frame in it."""

    def __init__(self, playwright, profile, url):
        self.playwright, self.profile, self.url, self.context, self.errors = playwright, profile, url, None, []

    def start_browser(self, **options):
        launch = self.playwright.chromium.launch_persistent_context
        self.context = launch(self.profile, executable_path=CHROMIUM, args=FLAGS, **PHONE | options)
        self.context.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        self.context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error.message))
        self.context.on("console", self._heard)
        self.shell = self.context.pages[0]
        return self

    def _heard(self, line):
        if "Content Security Policy" in line.text or "Traceback" in line.text:
            self.errors.append(line.text)

    def launch(self, until="started"):
        """`until` is `started` (Python runs), `whole` (all is downloaded) or None (a page is shown)."""
        if self.context is None:
            self.start_browser()
        self.shell.goto(self.url)
        return self.wait(until)

    def wait(self, until="started"):
        self.shell.locator(f"{f'html[data-{until}] ' if until else ''}#cover[hidden], #failed:not([hidden])").wait_for(
            state="attached"
        )
        assert self.shell.locator("#failed").is_hidden(), self.shell.locator("#reason").text_content()
        return self

    @property
    def app(self):
        return self.shell.frame("app")

    @property
    def phone(self):
        return Phone(self.app)

    def goto(self, path):
        self.app.goto(f"{self.url}app{path}")
        return self.phone

    def fetch(self, path, **options):
        """The app's reply to a request from its own page: the status, and the text."""
        script = "async ([url, options]) => { const r = await fetch(url, options); return [r.status, await r.text()]; }"
        return self.app.evaluate(script, [f"{self.url}app{path}", options])

    def download(self, *taps):
        with self.shell.expect_download() as started:
            self.phone.tap(*taps)
        return started.value.suggested_filename, started.value.path().read_bytes()

    def processes(self):
        """The ids of this browser's own processes."""
        session = self.context.browser.new_browser_cdp_session()
        return [each["id"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"]]

    def kill(self, processes):
        for process in processes:
            try:
                os.kill(process, signal.SIGKILL)
            except ProcessLookupError:
                continue
        self.close()

    def close(self):
        context, self.context = self.context, None
        if context:
            context.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


# Saves small hands as the table screen does, from its page. Gives each reply's status and milliseconds.
SAVE_HANDS = """async (count) => {
  const csrf = document.querySelector("[name=csrf]").content;
  const replies = [];
  window.revision ??= JSON.parse(document.querySelector("#board").dataset.state).revision;
  while (replies.length < count) {
    const hand = JSON.stringify({ points: { a: 1, b: 0 } });
    const body = new URLSearchParams({ hand, revision, shown: revision, request_id: crypto.randomUUID() });
    const headers = { "X-CSRFToken": csrf, Accept: "application/json" };
    const began = performance.now();
    const reply = await fetch(`${location.pathname}/hands`, { method: "POST", headers, body });
    const text = await reply.text();
    replies.push({ status: reply.status, text, took: performance.now() - began, at: top.performance.now() });
    if (!reply.headers.has("Qaid-Written")) break;
    revision = Number(reply.headers.get("Qaid-Written"));
    window.onSaved?.(revision);
  }
  return replies;
}"""
