"""The pocket edition in Chromium: the first hand and a save beside a server's, and a relaunch beside bare Pyodide."""

import os
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from scoring.pocket.building.site import build
from tests.benchmarks.load import hosted, ratio, verdict
from tests.support.browser import Phone
from tests.support.pocket import Pocket, StaticHost
from tests.support.pocket_line import SlowLine

VISITS, LAUNCHES, ROUNDS, SAVES = 3, 3, 4, 10
# All that is resident, and that without the code and files which the browser's processes share.
KINDS = ("VmRSS", "RssAnon")
# The same runtime and compiled standard library, from the same cache, in a worker of its own.
BARE_WORKER = """const { loadPyodide } = await import("./%(pyodide.mjs)s");
(await loadPyodide({ stdLibURL: new URL("%(stdlib)s", location).href })).runPython("1");
postMessage("started");"""
BARE_PAGE = """<script>
const started = new Promise((done) => {
  new Worker("bare.js", { type: "module" }).onmessage = () => done(performance.now());
});
</script>"""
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
  }
  return replies;
}"""


def first_hand(playwright, scratch, url, is_pocket):
    """Seconds and bytes from the link to a hand in the totals, on a new phone with a quarter of the CPU."""
    with SlowLine(url) as line, Pocket(playwright, tempfile.mkdtemp(dir=scratch), line.url) as browser:
        tab = browser.start_browser().shell
        browser.context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        began = time.perf_counter()
        tab.goto(line.url, wait_until="commit")
        phone = browser.wait(None).phone if is_pocket else Phone(tab)
        phone.tap("start-baloot").ready().tap("sun-a", 67)
        # In the pocket, the last tap fetches nothing for its hand, but starts Python's download.
        received = line.received
        phone.tap("record").page.locator("#total-a", has_text="14").wait_for()
        return time.perf_counter() - began, received


def first_hands(playwright, scratch, pocket_url, server_url):
    visits = [
        [first_hand(playwright, scratch, url, url == pocket_url) for url in (pocket_url, server_url)]
        for _ in range(VISITS)
    ]
    (ours, sizes), (theirs, _) = (zip(*each, strict=True) for each in zip(*visits, strict=True))
    kilobytes = median(sizes) / 1000
    return [
        verdict(f"{'downloaded before the first hand':<52}{kilobytes:8.0f} KB", kilobytes, 300),
        ratio("link to a scored hand / the same on a server", ours, theirs, 1.5),
    ]


def memory(pocket, label):
    """The largest renderer, which has the shell, the page and Python. Linux only."""
    session = pocket.context.browser.new_browser_cdp_session()
    renderers = (
        each for each in session.send("SystemInfo.getProcessInfo")["processInfo"] if each["type"] == "renderer"
    )
    statuses = [Path(f"/proc/{each['id']}/status").read_text() for each in renderers]
    whole, own = max([int(re.search(rf"{kind}:\s*(\d+)", each)[1]) / 1000 for kind in KINDS] for each in statuses)
    return verdict(
        f"{f'memory of the renderer, {label}':<52}{whole:8.0f} MB, of which {own:.0f} is its own", whole, None
    )


def saved(page, count):
    replies = page.evaluate(SAVE_HANDS, count)
    assert [reply["status"] for reply in replies] == [200] * count, replies[-1]["text"]
    return replies


def saves(pocket, server_url):
    served = pocket.context.new_page()
    served.goto(server_url)
    Phone(served).tap("start-baloot").ready()
    times = {pocket.shell: [], served: []}
    for _ in range(ROUNDS):
        for tab, page in ((pocket.shell, pocket.app), (served, served)):
            tab.bring_to_front()
            times[tab] += [reply["took"] / 1000 for reply in saved(page, SAVES)]
    # The first round only warms both.
    return ratio("a save / the same on a local server", times[pocket.shell][SAVES:], times[served][SAVES:], 5)


def relaunches(pocket):
    bare, shown, able = [], [], []
    for _ in range(LAUNCHES):
        # Time for the page that the next launch opens with to be kept.
        pocket.shell.wait_for_timeout(1000)
        pocket.close()
        pocket.start_browser().shell.goto(f"{pocket.url}bare.html")
        bare.append(pocket.shell.evaluate("started") / 1000)
        pocket.close()
        pocket.launch(None).phone.ready()
        shown.append(pocket.shell.evaluate("performance.now()") / 1000)
        able.append(saved(pocket.app, 1)[0]["at"] / 1000)
    return [
        ratio("relaunch until the match is shown / bare Pyodide", shown, bare, None),
        ratio("relaunch until a hand is saved / bare Pyodide", able, bare, 3),
    ]


def main():
    print(f"The pocket edition: medians of {VISITS} first visits, {LAUNCHES} launches and {(ROUNDS - 1) * SAVES} saves")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        if not (site := os.environ.get("QAID_TEST_POCKET")):
            build(site := Path(scratch, "site"))
        with StaticHost(site) as host, Pocket(playwright, Path(scratch, "profile"), host.url) as pocket:
            with hosted(Path(scratch, "served")) as server:
                held = first_hands(playwright, scratch, host.url, server.url)
                pocket.launch("whole").phone.tap("start-baloot").ready()
                memory(pocket, "on the first visit")
                held.append(saves(pocket, server.url))
            files = pocket.shell.evaluate("RELEASE.files")
            host.scripts["bare.js"] = BARE_WORKER % {name: file["path"] for name, file in files.items()}
            host.scripts["bare.html"] = BARE_PAGE
            held += relaunches(pocket)
            memory(pocket, "after a relaunch")
            assert pocket.errors == []
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
