"""A diwaniya over two weeks: the right people get the credit."""

import json
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from playwright.sync_api import expect
from sqlalchemy import select, update

from scoring.storage.database import db
from scoring.storage.models import evenings, matches
from scoring.web.factory import create_app
from tests.support.screens import fits, sound
from tests.support.server import Server

pytestmark = pytest.mark.proof

WEEK = timedelta(days=7).total_seconds()
OLDER = """Date,Us players,Them players,Us,Them
2024-03-01,Ahmed & Mohammed,Badr & Saad,158,96
2024-03-08,Ahmed & Badr,Mohammed & Saad,120,160
"""


def go(phone, *targets):
    for target in targets:
        with phone.page.expect_navigation():
            phone.tap(target)
    return phone


def arrive(phone, names):
    phone.page.fill("#names", names)
    expect(phone.tap("arrive").page.locator("#names")).to_have_value("")


def seat(phone, names):
    for number, name in enumerate(names, 1):
        phone.page.select_option(f"#seat-{number}", label=name)
    return go(phone, "begin").ready()


def record(phone, a, b):
    page, match_id = phone.page, phone.match_id
    revision = page.request.get(f"/api/v1/matches/{match_id}").json()["revision"]
    form = {"revision": revision, "request_id": uuid4().hex, "hand": json.dumps({"points": {"a": a, "b": b}})}
    token = page.locator("[name=csrf]").get_attribute("content")
    assert page.request.post(f"/m/{match_id}/hands", form=form, headers={"X-CSRFToken": token}).ok
    page.reload()
    return phone.ready()


def retype(phone, names):
    phone.page.goto(f"/m/{phone.match_id}/setup")
    for number, name in names.items():
        phone.page.fill(f"[name='player.{number}']", name)
    return go(phone, "save")


def a_week_passes(folder):
    """Everything that is stored becomes a week older."""

    def older(value):
        if isinstance(value, dict):
            return {name: older(each) for name, each in value.items()}
        if isinstance(value, list):
            return [older(each) for each in value]
        return value - WEEK if isinstance(value, float) else value

    with create_app({"DATA_FOLDER": folder}).app_context():
        for each in db.session.execute(select(evenings)).all():
            values = older({"created_at": each.created_at, "roster": each.roster})
            db.session.execute(update(evenings).where(evenings.c.id == each.id), values)
        for each in db.session.execute(select(matches)).all():
            values = older({"created_at": each.created_at, "changed_at": each.changed_at})
            setup = each.setup | {"played_at": datetime.fromtimestamp(values["created_at"], UTC).isoformat()}
            db.session.execute(update(matches).where(matches.c.id == each.id), values | {"setup": setup})
        db.session.commit()


@pytest.mark.sqlite
def test_two_evenings_a_week_apart_end_on_the_right_standings(new_phone, tmp_path):
    with Server(tmp_path / "week") as server:
        phone = new_phone(base_url=server.url, viewport={"width": 360, "height": 560})
        page = phone.page

        # The first evening has a misspelt name and two Mohammeds.
        page.goto("/evenings?lang=en")
        arrive(go(phone, "begin"), "Ahmd, Badr, Mohammed, Saad, Mohammed")
        evening = page.url
        expect(page.locator(".namesake input[name=names]")).to_have_value("Mohammed 2")
        phone.tap(".namesake .another")
        expect(page.locator("#queue bdi")).to_have_text(["Ahmd", "Badr", "Mohammed", "Saad", "Mohammed 2"])
        expect(page.locator("#namesakes")).to_be_hidden()

        # 1. Ahmed and Mohammed beat Badr and Saad.
        record(seat(go(phone, "new-table"), ["Ahmd", "Badr", "Mohammed", "Saad"]), 160, 90)
        # 2. Badr and the second Mohammed beat them. Ahmed sees how his name is spelt.
        seat(go(phone, "to-lineup"), ["Ahmd", "Badr", "Mohammed", "Mohammed 2"])
        sound(retype(phone, {1: "Ahmed"}))
        record(go(phone, "same-person").ready(), 100, 155)
        page.goto(evening)
        expect(page.locator("#people bdi")).to_have_text(["Saad", "Ahmed", "Badr", "Mohammed", "Mohammed 2"])
        phone.tap("#make-group summary").page.fill("#group-name", "Thursdays")
        diwaniya = go(phone, "name-group").page.url

        a_week_passes(tmp_path / "week")

        # 3. Other people have come. They score a hand before they notice last week's names, and Saad's side wins.
        page.goto("/")
        expect(page.locator("#joins summary")).to_contain_text("Thursdays")
        go(phone, "start-baloot").ready()
        expect(page.locator("#carried bdi")).to_have_text(["Ahmed", "Badr", "Mohammed", "Mohammed 2"])
        fits(phone, "sun-a", "hokum-b", "carried-clear")
        sound(phone)
        fits(phone.tap("sun-a", 80), "key-0", "record")
        phone.tap("record").sees(16, 10)
        expect(phone.tap("carried-clear").page.locator("#carried bdi, #board bdi")).to_have_count(0)
        page.wait_for_load_state()
        phone.ready().sees(16, 10)
        record(retype(phone, {1: "Saad", 2: "ahmed", 3: "Mohammed 2", 4: "Khaled"}).ready(), 140, 50)
        expect(page.locator("#carried bdi")).to_have_count(0)

        # 4 and 5, from 2024: Ahmed and Mohammed beat Badr and Saad; Mohammed and Saad beat Ahmed and Badr.
        page.goto(f"/import?group={diwaniya.rpartition('/')[2]}")
        page.set_input_files("#file", {"name": "older.csv", "mimeType": "text/csv", "buffer": OLDER.encode()})
        go(phone, "read")
        if page.locator("#game-baloot").count():
            go(phone, "game-baloot")
        go(phone, "store")

        page.goto(diwaniya)
        names = [name.strip() for name in page.locator("#ladder .what bdi").all_inner_texts()]
        wins = [" ".join(text.split()[1:]) for text in page.locator("#ladder .wins").all_text_contents()]
        assert dict(zip(names, wins, strict=True)) == {
            "Ahmed": "2 of 5",
            "Badr": "1 of 4",
            "Mohammed": "3 of 4",
            "Mohammed 2": "2 of 2",
            "Saad": "2 of 4",
            "Khaled": "0 of 1",
        }
        days = page.locator("#evenings strong").all_inner_texts()
        assert (len(days), days[2:]) == (4, ["Friday 8 March 2024", "Friday 1 March 2024"])


def test_a_double_tap_marks_one_person_and_the_diwaniyas_names_are_offered(phone):
    page = phone.page
    page.goto("/groups?lang=en")
    page.fill("#create input[name=name]", "Thursdays")
    arrive(go(phone, "#create button", "start-evening"), "Ali, Badr, Fahad, Hamad")
    left = page.locator("#queue [value=left]").first
    box = left.bounding_box()
    # The page's clock stands still, so that the second tap is quick however busy the machine is.
    page.clock.install()
    page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=1))
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(page.locator("#left bdi")).to_have_text(["Ali"])
    page.mouse.click(box["x"] + 22, box["y"] + 18)
    page.clock.run_for(1000)
    page.locator("#queue [value=resting]").last.click()
    expect(page.locator("#resting bdi")).to_have_text(["Hamad"])
    expect(page.locator("#queue bdi")).to_have_text(["Badr", "Fahad"])

    page.clock.run_for(2000)
    page.clock.resume()
    go(phone.tap("#settings summary"), "close")
    page.goto("/evenings")
    go(phone, "begin").page.fill("#names", "Zaid, Ba")
    assert "Zaid, Badr" in page.locator("#known option").evaluate_all("options => options.map((each) => each.value)")
