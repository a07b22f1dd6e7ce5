import re
from html import unescape
from random import Random
from urllib.parse import parse_qsl, urlencode

import pytest

from referee.games import GAMES
from scoring.play.interview.games import TOPICS
from tests.support.api import Program, Scorer
from tests.support.disputes import filled, post, verdict

PLAYERS = ["Saad", "Fahad", "Nasser", "<b>Ali</b>"]
REVOKE = "/referee/baloot/play?trump=sun&cards=AS.7D&card=7D&later=KS"
UNDERTRUMP = "/referee/baloot/play?trump=H&cards=KS.TH.7D&card=7D&later=7H"


@pytest.fixture
def scorer(app, client):
    return Scorer(app, Program(client, players=PLAYERS, dealer=3))


def test_a_review_is_told_in_the_tables_seats_and_names_stay_text(scorer):
    address = "/referee/baloot/review?trump=sun&tricks=AS.7S.8S.9S-AH.7H.8H.7D-AC.7C.8C.9H"
    shown = scorer.client.get(f"{address}&match={scorer.program.id}")
    assert verdict(shown) == "Nasser fouled in the second trick."
    assert "<b>Ali" not in shown.text
    assert "&lt;b&gt;Ali" in shown.text


def test_a_watcher_may_ask_but_not_write(app, scorer):
    watcher = Scorer(app, Program(app.test_client()))
    watcher.program = scorer.program
    shown = watcher.client.get(f"{UNDERTRUMP}&match={scorer.program.id}")
    assert verdict(shown) == "Playing the seven of diamonds was a foul."
    assert 'method="post"' not in shown.text
    assert scorer.program.key not in shown.text
    assert post(watcher, UNDERTRUMP, "keep", action="keep").status_code == 403
    assert post(watcher, UNDERTRUMP, "adopt", **{"rule.undertrump": "false"}).status_code == 403
    assert post(scorer, UNDERTRUMP, "keep", action="keep", csrf_token="").status_code == 400
    assert scorer.program.match["record"]["rulings"] == []


def test_a_rule_is_adopted_from_this_hand_on(scorer):
    scorer.program.add({"redeal": "passed"})
    adopted = post(scorer, UNDERTRUMP, "adopt", **{"rule.undertrump": "false"})
    assert verdict(scorer.client.get(adopted.location)) == "The seven of diamonds was a lawful play."
    record = scorer.program.match["record"]
    assert (record["rules"]["undertrump"], record["upcoming"]["rules"]) == (True, {"undertrump": False})


def test_a_ruling_is_kept_once_and_survives_export(scorer, client):
    for _ in range(2):
        post(scorer, REVOKE, "keep", action="keep")
    record = scorer.program.match["record"]
    assert [(each["hand"], each["rule"]) for each in record["rulings"]] == [(1, "baloot.follow")]
    assert client.post("/api/v1/matches", json=record).json["record"]["rulings"] == record["rulings"]
    assert client.post("/api/v1/ask", json=record["rulings"][0]["question"]).json["legal"] is False


def test_a_count_fills_the_form_and_is_no_ruling(scorer):
    sent = post(scorer, "/referee/baloot/count?trump=S&cards=JS.AH&last_trick=yes", "keep", action="fill", counted="b")
    assert filled(sent) == {"contract": "hokum", "count": {"b": 41}}
    assert scorer.program.match["record"]["rulings"] == []


def test_projects_go_to_the_side_that_really_holds_them(scorer):
    # Seat 4 leads, and the address lists the cards from seat 1.
    address = "/referee/baloot/projects?trump=S&seats=7H.8H.9H---KS.QS&shown_9H=yes&called=yes"
    fill = filled(post(scorer, address, "keep", action="fill"))
    assert fill == {"contract": "hokum", "projects": {"a": ["sira"]}, "baloot": "b"}
    fill = filled(post(scorer, address.replace("yes", "no"), "keep", action="fill"))
    assert fill == {"contract": "hokum", "projects": {}, "baloot": None}


@pytest.mark.parametrize(
    ("address", "status", "said"),
    [
        ("/referee/baloot/trick?trump=sun&cards=AS.AS", 422, "named twice"),
        ("/referee/baloot/trick?trump=sun&cards=2S", 422, "not in this game"),
        ("/referee/kout/trick?rule.players=4&trump=S&cards=6S.6H.6D", 422, "only two sixes"),
        ("/referee/kout/need?rule.target=71&a=x&b=3", 422, "whole number"),
        ("/referee/kout/trick?rule.players=5", 422, "Did you mean"),
        ("/referee/kout/trick?trump=S&cards=jeker.AS", 200, "Was he free to lead the jeker?"),
        ("/referee/kout/joker?card=meker&bid=six&rule.joker_lead=ace", 200, "still hold the ace of trumps?"),
        ("/referee/baloot/play?trump=H&cards=KS.7S.7D&card=7D&later=7H&rule.partner_excuses=ekka", 200, "Was ekka"),
        ("/referee/baloot/play?trump=H&cards=JH&card=JH&later=7D", 200, "Is play locked?"),
        ("/referee/kout/need?a=60&b=3", 200, "What do you play to?"),
        ("/referee/kout/joker?card=meker&bid=six", 200, "When did you agree"),
        ("/referee/kout/sawa?", 404, ""),
        ("/referee?match=nothing", 404, ""),
    ],
)
def test_too_few_facts_get_a_question_and_impossible_ones_a_refusal(client, address, status, said):
    reply = client.get(f"{address}&lang=en")
    assert (reply.status_code, said in reply.text, 'id="verdict"' in reply.text) == (status, True, False)


def next_address(random, html, args):
    """What some tapping on this screen leads to."""
    if 'id="picker"' in html:
        name = re.search(r'data-name="(\w+)"', html)[1]
        deck = re.findall(r'data-card="(\w+)"\s+aria', html)
        deck = deck if "AS" not in deck or "2S" in deck else [card for card in deck if card not in ("6H", "6D")]
        random.shuffle(deck)
        sizes = [int(size) for size in re.findall(r'data-size="(\d+)"', html)]
        return args | {name: "-".join(".".join(deck.pop() for _ in range(min(n, len(deck)))) for n in sizes)}
    if 'id="tally"' in html:
        cards = ".".join(re.findall(r'data-cards="([\w.]+)"', html)).removesuffix(".last_trick").split(".")
        return args | {"cards": ".".join(random.sample(cards, 5)), "last_trick": random.choice(["yes", "no"])}
    if 'id="facts"' in html:
        radios = re.findall(r'type="radio" name="(\w+)" value="(\w+)"', html)
        numbers = {name: random.choice([0, 50, 100]) for name in re.findall(r'id="number-(\w)"', html)}
        plain = {name: value for name, value in radios if value in ("0", "none")} if random.random() < 0.7 else {}
        return args | dict(random.sample(radios, len(radios))) | numbers | plain
    options = re.findall(r'href="\?([^"]+)"', html.partition('class="options')[2].partition("</div>")[0])
    return dict(parse_qsl(unescape(random.choice(options))))


@pytest.mark.parametrize(("game", "topic"), [(game, topic) for game in TOPICS for topic in TOPICS[game]])
def test_any_tapping_reaches_a_verdict_and_no_address_breaks_a_page(app, client, game, topic):
    random = Random(topic)
    named = Scorer(app, Program(client, game, players=PLAYERS, dealer=1))
    unnamed = Scorer(app, Program(client, game))
    for scorer, lang in [(named, "ar"), (unnamed, "en"), (None, "ar"), (None, "en")]:
        chosen = {f"rule.{s.name}": str(random.choice(s.choices)).lower() for s in GAMES[game].switches}
        args = {"match": scorer.program.id} if scorer else chosen
        visitor, path = scorer.client if scorer else client, f"/referee/{game}/{topic}"
        for _ in range(30):
            html = visitor.get(path, query_string=args | {"lang": lang}).text
            if 'id="verdict"' in html and 'id="pending"' not in html:
                break
            args = next_address(random, html, args)
        assert 'id="verdict"' in html
        if scorer:
            assert post(scorer, f"{path}?{urlencode(args)}", "keep", action="keep").status_code == 303
            assert client.post("/api/v1/matches", json=scorer.program.match["record"]).status_code == 201
        for name in [name for name in args if not name.startswith("rule.")]:
            spoilt = random.choice(["", "-", "..", "AS.AS", "jeker", "9" * 30, "\0", "<i>", "7S" * 99, "-AS"])
            for changed in ({name: spoilt}, {"edit": name}):
                assert visitor.get(path, query_string=args | changed).status_code in (200, 404, 422)


@pytest.mark.parametrize("taken", ["x", None, {}])
def test_an_imported_ruling_that_cannot_be_said_is_refused(client, taken):
    steps = [{"code": "tricks_so_far", "values": {"taken": taken, "lost": 1}}]
    record = {
        "game": "kout",
        "hands": [],
        "rulings": [{"hand": 1, "question": {}, "rule": "kout.follow", "steps": steps}],
    }
    assert client.post("/api/v1/matches", json=record).status_code == 422


def test_a_kout_revoke_needs_no_trumps_and_marks_its_proof(client):
    shown = client.get("/referee/kout/play?cards=AS.7D&card=7D&later=meker.KS&lang=en")
    assert verdict(shown) == "Playing the seven of diamonds was a foul."
    assert re.findall(r'aria-label="([^"]+), a deciding card"', shown.text) == ["seven of diamonds", "king of spades"]
    assert 'id="trump-S"' in client.get("/referee/kout/play?cards=jeker.7D&card=7D&later=KS&live_jeker=yes").text


def test_a_baloot_is_asked_about_when_the_set_that_cancels_it_may_lapse(client):
    address = "/referee/baloot/projects?lang=en&rule.baloot_in_set=false&trump=S&seats=KS.KH.KD.KC.QS&shown_KS=no"
    assert 'id="called-no"' in client.get(address).text
    assert "has baloot, worth 2" in client.get(f"{address}&called=yes").text
    assert "has no baloot" in client.get(f"{address}&called=no").text
