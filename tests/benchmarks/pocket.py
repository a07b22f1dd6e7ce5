"""The pocket edition in Chromium: its size, a relaunch beside bare Pyodide, and a save beside a local server's."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from scoring.pocket.building.site import build
from tests.benchmarks.load import hosted, ratio, verdict
from tests.support.browser import Phone
from tests.support.pocket import Pocket, StaticHost

LAUNCHES, ROUNDS, SAVES = 5, 6, 10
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


def sizes(folder, release):
    every = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
    first = every - (release.size("later") + (folder / "licences.txt").stat().st_size) / 1e6
    return [
        verdict(f"{'all files':<52}{every:8.2f} MB", every, 15),
        verdict(f"{'before the first hand':<52}{first:8.2f} MB", first, 10),
    ]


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
    print(f"The pocket edition: medians of {LAUNCHES} launches of the browser, and of {(ROUNDS - 1) * SAVES} saves")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        release = build(site := Path(scratch, "site"))
        held = sizes(site, release)
        roles = {file.get("role"): path for path, file in release.files.items()}
        (site / "bare.js").write_text(BARE_WORKER % roles)
        (site / "bare.html").write_text(BARE_PAGE)
        with StaticHost(site) as host, Pocket(playwright, Path(scratch, "profile"), host.url) as pocket:
            pocket.launch("whole").phone.tap("start-baloot").ready()
            with hosted(Path(scratch, "served")) as server:
                held.append(saves(pocket, server.url))
            held += relaunches(pocket)
            assert pocket.errors == []
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
