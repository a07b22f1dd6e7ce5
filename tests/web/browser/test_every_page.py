"""Every page is whole at every width, in both games, with long names. Pages are found by routes and links."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.support.screens import TEXT_FAULTS
from tests.support.server import Server
from tests.support.showcase import Showcase

AXE_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))"""
# Larger text is not always the harder case: it turns two narrow columns into one wide one.
IN_BOTH_TEXT_SIZES = f"""async () => {{
  const [look, found, html] = [{TEXT_FAULTS}, [], document.documentElement];
  const larger = [...document.styleSheets].find((sheet) => sheet.href?.endsWith("/larger.css"));
  for (const size of larger ? ["normal", "larger"] : ["normal"]) {{
    if (larger) larger.disabled = size === "normal";
    size === "normal" ? delete html.dataset.size : (html.dataset.size = size);
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    const faults = look();
    for (const dialog of innerWidth === 320 ? document.querySelectorAll("dialog:not(:empty)") : []) {{
      dialog.showModal();
      faults.push(...look());
      dialog.close();
    }}
    found.push(...faults.map((fault) => `${{size}} text, ${{fault}}`));
  }}
  return found;
}}"""
SIZES = ((320, 568), (360, 640), (1280, 720))


def page_templates(app):
    """Those that make a whole document, and that no other extends."""
    sources = {name: app.jinja_loader.get_source(app.jinja_env, name)[0] for name in app.jinja_loader.list_templates()}
    extended = {name for source in sources.values() for name in re.findall('extends "(.*?)"', source)}
    return {name for name, source in sources.items() if re.search("{% extends|<!doctype", source)} - extended


def faults_of(page, sizes, with_axe):
    """Axe is slow, so it looks only at the last size."""
    page.evaluate("for (const each of document.querySelectorAll('details:not([name])')) each.open = true")
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        yield from (f"{width}: {fault}" for fault in page.evaluate(IN_BOTH_TEXT_SIZES))
    if with_axe:
        page.evaluate(AXE_SCRIPT)
        yield from page.evaluate(AXE_FAULTS)


@pytest.mark.proof
@pytest.mark.parametrize(("lang", "scheme", "sizes"), [("ar", "dark", SIZES[::-1]), ("en", "light", SIZES)])
def test_every_page_is_whole(app, new_phone, tmp_path, lang, scheme, sizes):
    showcase = Showcase(app, lang=lang, size="larger")
    pages, faults, seen = showcase.walk(), [], set()
    with Server(tmp_path / "data") as server:
        phone = new_phone(base_url=server.url, service_workers="block", reduced_motion="reduce", color_scheme=scheme)
        phone.choose(lang=lang, size="larger", qaid=showcase.phone.client.get_cookie("qaid").value)
        for template, address, html in pages:
            # Some pages answer a form, so each is shown as the walk found it.
            phone.page.route(
                server.url + address,
                lambda route, _, html=html: route.fulfill(body=html, content_type="text/html"),
                times=1,
            )
            phone.page.goto(address)
            found = faults_of(phone.page, sizes, with_axe=lang == "ar" or template not in seen)
            faults += [f"{template} {address} at {fault}" for fault in found]
            seen.add(template)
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
        ("height: 4px; overflow-y: auto", "out of sight: Grandmasters"),
    ],
)
def test_each_kind_of_fault_is_found(phone, style, fault):
    phone.page.set_content(f'<meta name=viewport content="width=device-width"><p id=a style="{style}">Grandmasters')
    (found,) = phone.page.evaluate(TEXT_FAULTS)
    assert fault in found


def test_a_trick_that_wraps_is_found(phone):
    cards = "<span style='display: inline-block; width: 30%'>A</span>" * 4
    phone.page.set_content(f'<meta name=viewport content="width=device-width"><main class=scene><p class=laid>{cards}')
    assert phone.page.evaluate(TEXT_FAULTS) == ['wrapped in <p class="laid"></p>']


@pytest.mark.parametrize(("screen", "faults"), [("as-sheet", 0), ("as-tv", 1)])
def test_a_name_may_be_shortened_but_not_on_a_tv(new_phone, screen, faults):
    page = new_phone(viewport={"width": 1280, "height": 720}, is_mobile=False).page
    page.set_content(f'<main class={screen}><p class=shortened style="width: 30px; overflow: hidden">Grandmasters')
    assert len(page.evaluate(TEXT_FAULTS)) == faults
