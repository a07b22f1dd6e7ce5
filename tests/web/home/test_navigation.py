"""The frame that every page shares: the four sections, and the way to the other language."""

import re

import pytest

from tests.support.group_keeper import Diwaniya
from tests.support.holder import Holder


def sections(reply):
    """Each section's name, with its address and whether it is lit."""
    found = re.findall(r'id="nav-(\w+)" href="([^"]+)"( aria-current)?', reply.text)
    return {name: (address, bool(lit)) for name, address, lit in found}


def test_each_section_leads_to_a_page_on_which_it_alone_is_lit(client):
    offered = sections(client.get("/"))
    assert list(offered) == ["play", "referee", "diwaniya", "tournaments"]
    for name, (address, _) in offered.items():
        reply = client.get(address, follow_redirects=True)
        assert (reply.status_code, [each for each, (_, lit) in sections(reply).items() if lit]) == (200, [name])


def test_the_diwaniya_section_opens_the_one_that_this_phone_plays_in(app):
    phone, group = Holder(app), Diwaniya(app, "Thursdays")
    assert phone.get("/diwaniya").location == "/groups"
    phone.opens(f"{group.url}/keep/{group.key}").post(f"{group.url}/evening")
    assert phone.get("/diwaniya").location == group.url


@pytest.mark.parametrize(("address", "shown"), [("/w/{}", True), ("/w/{}/tv", False), ("/m/{}", False)])
def test_a_screen_that_needs_all_its_room_has_no_sections(app, address, shown):
    phone = Holder(app)
    assert bool(sections(phone.get(address.format(phone.start())))) is shown


def test_the_answer_to_a_form_has_no_link_that_would_ask_for_it_again(app):
    phone = Holder(app)
    assert 'id="language"' in phone.get("/groups").text
    refused = phone.post("/groups", name="")
    assert (refused.status_code, 'id="language"' in refused.text) == (422, False)


def test_back_to_a_refused_form_finds_a_page_and_sends_nothing_again(app):
    diwaniya = Diwaniya(app)
    assert "data-posted" in diwaniya.post("/players", name=" ").text
    assert diwaniya.keeper.get(f"{diwaniya.url}/players").location == diwaniya.url
    assert diwaniya.keeper.get("/t/1/fixtures/final/penalty").location == "/t/1/fixtures/final"
    assert diwaniya.keeper.get("/code").location == "/"
