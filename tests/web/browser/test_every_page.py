"""Every page is whole at every width, with long names and the largest text. Pages are found by routes and links."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.support.server import Server
from tests.support.showcase import Showcase

TEXT_FAULTS = (Path(__file__).parents[2] / "support" / "text_faults.js").read_text("utf-8")
AXE_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))"""
SIZES = ((320, 568), (390, 664), (1280, 720))


def page_templates(app):
    """Those that make a whole document, and that no other extends."""
    sources = {name: app.jinja_loader.get_source(app.jinja_env, name)[0] for name in app.jinja_loader.list_templates()}
    extended = {name for source in sources.values() for name in re.findall('extends "(.*?)"', source)}
    return {name for name, source in sources.items() if re.search("{% extends|<!doctype", source)} - extended


def faults_of(page):
    page.evaluate("for (const each of document.querySelectorAll('details:not([name])')) each.open = true")
    page.evaluate(AXE_SCRIPT)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        yield from (f"{width}: {fault}" for fault in page.evaluate(TEXT_FAULTS) + page.evaluate(AXE_FAULTS))


@pytest.mark.proof
@pytest.mark.parametrize("lang", ["ar", "en"])
def test_every_page_is_whole(app, new_phone, tmp_path, lang):
    showcase = Showcase(app, lang=lang, size="larger")
    pages, faults = showcase.walk(), []
    with Server(tmp_path / "data") as server:
        phone = new_phone(base_url=server.url, service_workers="block", reduced_motion="reduce")
        phone.choose(lang=lang, size="larger", qaid=showcase.phone.client.get_cookie("qaid").value)
        for template, address, html in pages:
            # Some pages answer a form, so each is shown as the walk found it.
            phone.page.route(
                server.url + address,
                lambda route, _, html=html: route.fulfill(body=html, content_type="text/html"),
                times=1,
            )
            phone.page.goto(address)
            faults += [f"{template} {address} at {fault}" for fault in faults_of(phone.page)]
        phone.page.close()
    assert not faults, "\n".join(faults)
    assert page_templates(app) - {page.template for page in pages} == set()


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("width: 900px", "wide"),
        ("width: 30px; overflow: hidden", "clipped: Grandmasters"),
        ("width: 30px; background: gold", "spilt: Grandmasters"),
        ("width: 30px; overflow-wrap: anywhere", "broken: Grandmasters"),
        ("height: 4px; overflow: hidden", "clipped: Grandmasters"),
    ],
)
def test_each_kind_of_fault_is_found(phone, style, fault):
    phone.page.set_content(f'<meta name=viewport content="width=device-width"><p id=a style="{style}">Grandmasters')
    (found,) = phone.page.evaluate(TEXT_FAULTS)
    assert fault in found
