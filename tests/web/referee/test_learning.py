"""Counting a pile, the newcomer's card, and the drills."""

import json
import re
from urllib.parse import quote

import pypdfium2
import pytest

from tests.support.api import Program, Scorer
from tests.support.disputes import filled, link, post, verdict


def keys(reply):
    found = re.findall(r'id="key-(\w+)"[^>]*data-cards="([^"]+)" data-worth="(\d+)"', reply.text)
    return {name: (len(cards.split(".")), int(worth)) for name, cards, worth in found}


def test_a_pile_has_a_key_for_each_rank_that_scores(client):
    plain = {"A": (4, 11), "T": (4, 10), "K": (4, 4), "Q": (4, 3), "J": (4, 2), "last": (1, 10)}
    assert keys(client.get("/referee/baloot/count?contract=sun")) == plain
    trumps = {"trumpJ": (1, 20), "trump9": (1, 14), "J": (3, 2)}
    assert keys(client.get("/referee/baloot/count?contract=hokum")) == plain | trumps


def test_a_counted_pile_completes_the_hand_that_was_tapped_or_else_goes_to_the_form(app, client):
    scorer, pile = Scorer(app, Program(client)), "cards=JS.9S.AH.AD.TD.TH&last_trick=yes"
    sent = post(scorer, f"/referee/baloot/count?contract=hokum&{pile}", "keep", action="count", counted="b")
    assert (filled(sent), scorer.program.totals) == ({"contract": "hokum", "count": {"b": 86}}, (0, 0))
    draft = quote(json.dumps({"contract": "hokum", "buyer": "b", "baloot": "a"}))
    post(scorer, f"/referee/baloot/count?draft={draft}&{pile}", "keep", action="count", counted="b")
    # 86 rounds to 9. The defenders have 7 and their baloot, and level points stand.
    assert scorer.program.totals == (9, 9)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("baloot/card.pdf?", ["65 in sun and 76 in hokum", "reaches 152"]),
        ("baloot/card.pdf?rule.counter=defenders&rule.level=abnat&rule.target=200", ["81 in hokum", "reaches 200"]),
        ("kout/card.pdf?rule.joker_lead=ace&rule.target=51", ["After the ace", "reach 51"]),
    ],
)
def test_the_card_is_one_page_under_the_house_rules(client, address, said):
    for lang in ("ar", "en"):
        with pypdfium2.PdfDocument(client.get(f"/referee/{address}&paper=letter&lang={lang}").data) as document:
            assert len(document) == 1
            text = " ".join(document[0].get_textpage().get_text_range().split())
    assert [words for words in said if words not in text] == []


def offered(reply):
    return re.findall(r'name="card" value="(\w+)"', reply.text)


@pytest.mark.parametrize("seed", range(6))
def test_a_kout_trick_is_marked_by_the_order_of_the_cards(client, seed):
    address = f"/referee/kout/drills/trick?seed={seed}&lang=en"
    dealt = client.get(address)
    cards, trump = offered(dealt), re.search(r'class="contract">.*?sign-(\w)"', dealt.text)[1]
    order = ["jeker", f"A{trump}", "meker", *(rank + suit for suit in (trump, cards[0][1]) for rank in "AKQJT98765432")]
    right = [card for card in cards if verdict(client.get(f"{address}&marked=yes&card={card}")) == "Right"]
    assert (len(cards), right) == (6, [next(card for card in order if card in cards)])


@pytest.mark.parametrize("game", ["baloot", "kout"])
@pytest.mark.parametrize("kind", ["trick", "play", "score"])
def test_a_round_of_drills_counts_the_right_replies(client, game, kind):
    address = client.get(f"/referee/{game}/drills/{kind}?lang=en").location
    for number in range(1, 6):
        assert client.get(address).status_code == 200
        marked = client.get(f"{address}&marked=yes&a=x")
        assert verdict(marked).startswith("Not quite")
        if number % 2:
            cards = re.findall(r'shown marked".*?face-(\w+).*?data-rank="(\w+)"', marked.text, re.DOTALL)
            reply = "".join(f"&card={suit if suit[1:] else rank.replace('10', 'T') + suit}" for suit, rank in cards)
            reply += "".join(f"&{a}={n}" for a, n in re.findall(r'id="number-(\w)".*?value="(\d+)"', marked.text))
            marked = client.get(f"{address}&marked=yes{reply}")
        address = link(marked, "next")
    assert "You got 3 of 5." in marked.text
