"""An accident's remedy is the one that the sources give, and reaches the sheet with its ruling."""

import re

import pytest

from referee.baloot.accidents import ACCIDENTS
from tests.support.api import Program, Scorer
from tests.support.disputes import address_of, link, post, verdict

ACCIDENT = "/referee/baloot/accident?accident="


@pytest.fixture
def scorer(app, client):
    return Scorer(app, Program(client, players=["Saad", "Fahad", "Nasser", "Ali"], dealer=4))


def ask(scorer, address):
    return scorer.client.get(f"{address}&match={scorer.program.id}")


def test_each_accident_has_the_remedy_that_its_sources_give(client):
    remedies = {
        "redeal": "shown_in_deal shown_in_play bid_out_of_turn miscount_in_deal",
        "foul": "out_of_turn looked_back gathered signal project_not_held false_ekka unproved_call",
        None: "changed_bid miscount_in_play project_not_shown late_call counts_disagree unpublished",
    }
    for remedy, names in remedies.items():
        for name in names.split():
            reply = client.post("/api/v1/ask", json={"game": "baloot", "ask": "accident", "accident": name}).json
            assert (reply["remedy"], reply["rule"]) == (remedy, "baloot.accidents"), name


def test_the_list_offers_every_accident_once(scorer):
    listed = re.findall(r'id="accident-(\w+)"', ask(scorer, "/referee/baloot/accident?").text)
    assert sorted(listed) == sorted(ACCIDENTS)


def test_a_redeal_is_one_tap_and_the_same_dealer_deals(scorer):
    shown = ask(scorer, f"{ACCIDENT}shown_in_deal")
    assert re.findall(r'<button[^>]* id="([\w-]+)"', shown.text) == ["record-redeal", "keep"]
    post(scorer, address_of(shown), "keep", action="redeal")
    match = scorer.program.match
    assert (match["record"]["hands"], match["sheet"]["next_dealer"]) == ([{"redeal": "misdeal"}], 4)
    assert [(each["hand"], each["rule"]) for each in match["record"]["rulings"]] == [(1, "baloot.accidents")]
    assert 'id="recorded"' in scorer.client.get(address_of(shown)).text


@pytest.mark.parametrize(
    ("facts", "points"),
    [
        ("out_of_turn&contract=sun&any_extras=yes&holders=a&sira=1&fifty=0&hundred=0&four_hundred=0&raised=none", 30),
        ("signal&contract=none", 16),
        ("shown_in_play&remedy=foul&contract=hokum&any_extras=no", 16),
    ],
)
def test_a_qayd_is_scored_as_a_foul(scorer, facts, points):
    shown = ask(scorer, f"{ACCIDENT}{facts}&first=2&buyer=a")
    assert verdict(shown) == f"Foul by Fahad: {points} to us"
    post(scorer, address_of(shown), "keep", action="record")
    assert (scorer.program.totals, len(scorer.program.match["record"]["rulings"])) == ((points, 0), 1)


@pytest.mark.parametrize(("name", "action"), [("late_call", "record"), ("late_call", "redeal"), ("gathered", "redeal")])
def test_a_remedy_that_no_table_takes_is_refused(scorer, name, action):
    address = f"{ACCIDENT}{name}&remedy=foul&first=2&contract=none"
    assert post(scorer, address, "keep", action=action).status_code == 422
    assert scorer.program.match["record"]["hands"] == []


def test_kout_has_no_remedy_but_records_what_the_table_agrees(app, client):
    scorer = Scorer(app, Program(client, "kout"))
    shown = ask(scorer, "/referee/kout/accident?accident=mishap")
    assert "no published rule" in verdict(shown)
    post(scorer, link(shown, "take-foul") + "&first=b&bid=seven&bidder=a", "keep", action="record")
    assert scorer.program.totals == (14, 0)
