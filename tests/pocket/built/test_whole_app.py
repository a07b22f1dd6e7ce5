"""All of Qaid is in the build: every module imports, and every page that can be reached by links opens."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.pocket_imports import needed_imports
from tests.support.printouts import pdfium_text
from tests.support.server import CHECKOUT

pytestmark = pytest.mark.proof

# The pocket's own interpreter and packs, in a worker of their own.
IMPORTER = """import "./%(shell)s/release.js";
import { startInterpreter } from "./%(shell)s/interpreter.js";
import { unpack } from "./%(shell)s/packs.js";
const pyodide = await startInterpreter();
pyodide.pyimport("scoring.pocket.starting").start("/book", `${SCOPE}app`, (name) => unpack(pyodide.FS, name));
postMessage(pyodide.runPython(`
import importlib, json
failed = {}
for name in %(names)s:
    try:
        importlib.import_module(name)
    except Exception as error:
        failed[name] = repr(error)
json.dumps(failed)`));"""
IN_A_WORKER = """(url) => new Promise((done, fail) => {
  Object.assign(new Worker(url, { type: "module" }), { onmessage: ({ data }) => done(data), onerror: fail });
})"""
# Follows links, one address of each shape. Gives each address with its status.
CRAWL = r"""async (root) => {
  const shape = (url) => url.pathname.replace(/\w{32}/g, "").replace(/\d+/g, "");
  const [left, seen, statuses] = [[new URL(`${root}/`)], new Set(), {}];
  for (const url of left) {
    if (!url.href.startsWith(`${root}/`) || seen.has(shape(url))) continue;
    seen.add(shape(url));
    const reply = await fetch(url);
    statuses[url.href.slice(root.length)] = reply.status;
    if (!reply.headers.get("Content-Type")?.startsWith("text/html")) continue;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const name of ["href", "src", "hx-get", "data-board"]) {
      for (const each of page.querySelectorAll(`[${name}]`)) {
        const target = new URL(each.getAttribute(name), reply.url);
        if (target.origin === url.origin && !target.href.startsWith(root.slice(0, -3))) statuses[target] = "outside";
        left.push(target);
      }
    }
  }
  return statuses;
}"""
# A match's own share page is also where it is printed.
FOR_ANOTHER_PHONE = re.compile(
    r"(^/[egt]/\w+/share|/(handover|open|keep/.*|tv/paired|table/\d+/tv|cards\.pdf))(\?|$)|^/(tv|pocket)"
)


def test_every_module_that_the_app_asks_for_imports_on_the_phone(pocket, host):
    # Alembic runs env.py itself, in the middle of a migration.
    names = sorted(needed_imports().keys() - {"scoring.storage.migrations.env"})
    shell = f"shell-{pocket.shell.evaluate('RELEASE.version')}"
    host.start().scripts["importer.js"] = IMPORTER % {"shell": shell, "names": json.dumps([*names, "smtplib"])}
    assert list(json.loads(pocket.shell.evaluate(IN_A_WORKER, "importer.js")).items()) == [
        ("smtplib", "ModuleNotFoundError(\"No module named 'smtplib'\")")
    ]


def test_a_tournament_is_run_from_paper_and_every_linked_page_opens(pocket):
    phone = pocket.goto("/tournaments/new?lang=en")
    phone.page.fill("[name=name]", "Camp Cup")
    phone.page.fill("#teams", "Falcons\nOryx")
    phone.tap("create", "draw", "start", "a.fixture")
    for box, points in zip(("first", "last"), ("160", "90"), strict=True):
        getattr(phone.page.locator("#typed [name^='score.']"), box).fill(points)
    expect(phone.tap("save-result").page.locator("#over")).to_be_visible()
    assert "Camp Cup" in pdfium_text(pocket.download("a[href$='certificates.pdf']")[1])
    report = re.search(r"/t/\w+", pocket.app.url)[0] + "/report.pdf"
    assert all(words in pdfium_text(pocket.file(report)) for words in ("Falcons", "160"))

    archive = (CHECKOUT / "tests/releases/1.0.0/archive.qaid").read_bytes()
    pocket.upload("old.qaid", archive).page.locator("#counts").wait_for()
    statuses = pocket.app.evaluate(CRAWL, f"{pocket.url}app")
    assert {address: status for address, status in statuses.items() if status not in (200, 204)} == {}
    assert [address for address in statuses if FOR_ANOTHER_PHONE.search(address)] == []
    for ending in (".pdf", ".png", ".xlsx", ".csv", "/export", "/desk", "/history", "/rules/kout"):
        assert any(address.partition("?")[0].endswith(ending) for address in statuses), ending
