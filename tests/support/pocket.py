"""A built pocket edition, a static host for it, and a phone that keeps its storage from one launch to the next."""

import base64
import json
import os
import signal
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.support.browser import CHROMIUM, FLAGS, PHONE, Phone

SUB_PATH = "/some/where/"


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        host.asked.append(self.path)
        if host.drops(self.path):
            self.close_connection = True
        elif script := host.scripts.get(self.path.removeprefix(SUB_PATH)):
            self.send_response(host.status)
            self.send_header("Content-Type", self.guess_type(self.path))
            self.end_headers()
            self.wfile.write(script.encode())
        elif self.path.startswith(f"{SUB_PATH}app/"):
            self.send_response(404)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(Path(host.folder, "404.html").read_bytes())
        elif self.path.startswith(SUB_PATH):
            self.directory, self.path = host.folder, self.path.removeprefix(SUB_PATH[:-1])
            super().do_GET()
        else:
            self.send_error(404)

    def copyfile(self, source, outputfile):
        self.server.host.sent += len(data := source.read())
        with suppress(ConnectionError):
            outputfile.write(data)

    def end_headers(self):
        # Only the pocket's own cache may account for what works once the host has stopped.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class StaticHost:
    """Serves `folder` under a sub-path, and `scripts` with `status`. It hangs up on a path if `drops` is true of it."""

    def __init__(self, folder, port=0):
        self.folder, self.port, self.server = str(folder), port, None
        self.status = 200
        self.asked, self.sent, self.scripts, self.drops = [], 0, {}, lambda path: False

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


def pieces_of(site, stage):
    """The names of one stage's pieces, in the order in which they are fetched."""
    declared = next(site.glob("shell-*/release.js")).read_text()
    files = json.JSONDecoder().raw_decode(declared, declared.index("{"))[0]["files"].values()
    return tuple(piece for file in files if file["stage"] == stage for piece in file["pieces"])


def upload(phone, name, data):
    phone.page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})
    phone.tap("read")


# Looks for a new version, as the shell does at each launch. Gives the state in which its download ends.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((done) => worker.addEventListener("statechange", done));
  return worker?.state ?? "redundant";
}"""
_ENCODED = """(blob) => new Promise((done) => {
  const reader = Object.assign(new FileReader(), { onload: () => done(reader.result.split(",").pop()) });
  reader.readAsDataURL(blob);
})"""
_FILE = f"async (url) => ({_ENCODED})(await (await fetch(url)).blob())"
_STORED = f"""async () => {{
  const {{ readFiles }} = await import(new URL("store.js", document.querySelector("[src$='launch.js']").src));
  const stored = {{}};
  for (const [path, data] of (await readFiles(() => true)).files) stored[path] = await ({_ENCODED})(new Blob([data]));
  return stored;
}}"""


class Pocket:
    """Chromium with a profile on disk. `shell` is the tab, and `app` the frame in it."""

    def __init__(self, playwright, profile, url, flags=()):
        self.flags = [*FLAGS, *flags]
        self.playwright, self.profile, self.url, self.context, self.errors = playwright, profile, url, None, []

    def start_browser(self, **options):
        launch = self.playwright.chromium.launch_persistent_context
        self.context = launch(self.profile, executable_path=CHROMIUM, args=self.flags, **PHONE | options)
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

    def read(self, path):
        status, text = self.fetch(path)
        assert status == 200, text
        return json.loads(text)

    def file(self, path):
        return base64.b64decode(self.app.evaluate(_FILE, f"{self.url}app{path}"))

    def stored(self):
        """The files in the browser's storage, by their paths."""
        return {path: base64.b64decode(data) for path, data in self.shell.evaluate(_STORED).items()}

    def upload(self, name, data):
        self.goto("/import")
        upload(self.phone, name, data)
        return self.phone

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
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)
        with suppress(Error):
            self.close()

    def close(self):
        context, self.context = self.context, None
        if context:
            context.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
