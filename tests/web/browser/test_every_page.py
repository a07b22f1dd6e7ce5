"""Every page is whole at every width, in both games, with long names. Pages are found by routes and links."""

import re
from threading import Thread

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from werkzeug import Request, Response
from werkzeug.serving import make_server

from tests.support.screens import TEXT_FAULTS
from tests.support.showcase import Showcase

AXE_FAULTS = """async (theme) => {
  document.documentElement.dataset.theme = theme;
  await import("/axe.js");
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${theme}, ${id}: ${node.html.slice(0, 120)}`));
}"""
# Larger text is not always the harder case: it turns two narrow columns into one wide one.
IN_BOTH_TEXT_SIZES = f"""async () => {{
  const [look, found, html] = [{TEXT_FAULTS}, [], document.documentElement];
  for (const each of document.querySelectorAll("details:not([name])")) each.open = true;
  const larger = [...document.styleSheets].find((sheet) => sheet.href?.endsWith("/larger.css"));
  for (const size of larger ? ["larger", "normal"] : ["normal"]) {{
    if (larger) larger.disabled = size === "normal";
    size === "normal" ? delete html.dataset.size : (html.dataset.size = size);
    await document.fonts.ready;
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
# Any other page is a column that stops growing at 680 px.
FILLS_SCREEN = re.compile('class="(table |watching as-(tv|flat)|pairing|page wide)|id="slides"')


def page_templates(app):
    """Those that make a whole document, and that no other extends."""
    sources = {name: app.jinja_loader.get_source(app.jinja_env, name)[0] for name in app.jinja_loader.list_templates()}
    extended = {name for source in sources.values() for name in re.findall('extends "(.*?)"', source)}
    return {name for name, source in sources.items() if re.search("{% extends|<!doctype", source)} - extended


@pytest.fixture
def stage(app, caplog):
    """Serves the app, and each page in `staged` once as the walk found it, since some answer a form."""

    @Request.application
    def serve(request):
        if request.path == "/axe.js":
            return Response(AXE_SCRIPT, mimetype="text/javascript", headers={"Cache-Control": "max-age=999"})
        if server.staged and request.headers.get("Sec-Fetch-Mode") == "navigate":
            return Response(server.staged.pop(), mimetype="text/html")
        return app

    caplog.set_level("WARNING", "werkzeug")
    server = make_server("127.0.0.1", 0, serve, threaded=True)
    server.staged = []
    Thread(target=server.serve_forever).start()
    yield server
    server.shutdown()


def faults_of(tab, sizes):
    # Resizing is slow, so it begins at the size that it has.
    for size in sorted(sizes, key=lambda size: size[0] != tab.viewport_size["width"]):
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        yield from (f"{size[0]}: {fault}" for fault in tab.evaluate(IN_BOTH_TEXT_SIZES))


@pytest.mark.proof
def test_every_page_is_whole(app, new_phone, stage):
    """Every state of a page at 320 px in Arabic. Its fullest is also seen at 360 px, by axe, and in English."""
    showcase, faults = Showcase(app, size="larger"), []
    arabic = showcase.walk()
    fullest = {page.template: page for page in sorted(arabic, key=lambda page: len(page.html))}
    english = showcase.in_english(fullest.values())
    phone = new_phone(base_url=f"http://127.0.0.1:{stage.port}", reduced_motion="reduce")
    phone.choose(size="larger", qaid=showcase.phone.client.get_cookie("qaid").value)
    for lang, pages in (("ar", arabic), ("en", english)):
        tab = phone.choose(lang=lang).page
        for number, page in enumerate(pages):
            stage.staged.append(page.html)
            tab.goto(page.address)
            is_fullest = page is fullest[page.template]
            found = [*faults_of(tab, SIZES if FILLS_SCREEN.search(page.html) else SIZES[: 1 + is_fullest])]
            found += tab.evaluate(AXE_FAULTS, ("light", "dark")[number % 2]) if is_fullest else []
            faults += [f"{page.template} {page.address} in {lang} at {fault}" for fault in found]
    tab.close()
    assert not faults, "\n".join(faults)
    for pages in (arabic, english):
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
