"""The summary page in a browser."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from scoring.web.factory import create_app
from tests.support.browser import PLAIN_HOST
from tests.support.printouts import EVENING, pages_of, plain, size_of, store

pytestmark = [pytest.mark.proof, pytest.mark.service_worker]


@pytest.fixture
def address(server):
    names = {"QAID_DATA": "DATA_FOLDER", "QAID_DATABASE_URL": "SQLALCHEMY_DATABASE_URI"}
    app = create_app({names[name]: value for name, value in server.environment.items() if name in names})
    return f"/e/{store(app, EVENING)[0]}/summary"


def test_everything_can_be_shared_over_plain_http(phone, server, address):
    page = phone.page
    page.goto(f"http://{PLAIN_HOST}:{server.port}{address}?lang=en")
    assert page.evaluate("isSecureContext") is False
    expect(phone.tap("send").page.locator("#whatsapp")).to_be_in_viewport()
    expect(page.locator(".running")).to_have_count(3)
    link = urlsplit(page.get_attribute("#whatsapp", "href"))
    [text] = parse_qs(link.query)["text"]
    assert (link.netloc, "Falcons beat الصقور, 53 to 15" in plain(text)) == ("wa.me", True)

    page.click("#copy")
    expect(page.locator("#toast")).to_contain_text("Copied")
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pasted'}))")
    page.press("#pasted", "ControlOrMeta+V")
    expect(page.locator("#pasted")).to_have_value(text)

    with page.expect_download(timeout=60_000) as download:
        phone.tap("to-exports", "picture")
    assert download.value.suggested_filename == "qaid-2026-03-01.png"
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_picture_goes_to_the_share_sheet_where_there_is_one(phone, address):
    page = phone.page
    page.add_init_script(
        """navigator.canShare = () => true;
        navigator.share = async ({files: [file]}) => { document.title = `${file.name} ${file.size > 9999}`; };"""
    )
    page.goto(address)
    phone.tap("send", "picture")
    expect(page).to_have_title("qaid-2026-03-01.png true", timeout=60_000)


def test_the_options_reach_the_pdf(phone, address):
    page = phone.page
    page.goto(f"{address}?lang=en")
    phone.tap("to-exports", "#more summary", "hijri")
    expect(page.locator("#date")).to_contain_text("12 Ramadan 1447")
    phone.tap("to-exports", "#more summary", "[value=letter]")
    with page.expect_request("**/summary.pdf*") as asked:
        page.click("#with-sheets", no_wait_after=True)
    pdf = page.request.get(asked.value.url, timeout=60_000).body()
    assert size_of(pdf) == (612, 792)
    assert "12 Ramadan 1447" in pages_of(pdf)[0]
    assert "Kout scoresheet" in " ".join(pages_of(pdf))
