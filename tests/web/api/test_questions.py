"""The command and the API, with good questions and with anything at all."""

import json
import re
from typing import get_type_hints

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.questions import QUESTIONS
from scoring.cli.commands.ask import command
from tests.support.questions import kout, question, refusal
from tests.support.second_referee import kout_pack
from tests.support.server import CHECKOUT

TRICK = question("kout", "trick", trump="C", cards="AH KC")
fuzzed = settings(max_examples=250, deadline=None, derandomize=True, database=None, suppress_health_check=HealthCheck)


@pytest.mark.parametrize("written", ["TH", "th", " 10h ", "١٠H", "10♥", "10♥️", "10 هاص", "\ufeffTH"])
def test_a_card_may_be_written_many_ways(written):
    assert kout("play", table=["2H"], held=[written], card="TH")["allowed"] == ["TH"]


@pytest.mark.parametrize("written", ["", "1H", "11H", "TX", "HT", "joker", 10, None, True, ["TH"], {}, "\ud800"])
def test_what_is_no_card_is_refused(written):
    assert refusal(kout, "trick", cards=[written]) == [("not_a_card", "cards")]


def test_a_misspelt_field_is_refused_with_the_nearest(client):
    reply = client.post("/api/v1/ask?lang=en", json=TRICK | {"dead_led": True})
    assert (reply.status_code, "dead_lead" in reply.json["errors"][0]["text"]) == (422, True)


def test_the_api_needs_no_token_and_uses_each_games_names(client):
    reply = client.post("/api/v1/ask", json=TRICK)
    assert (reply.status_code, reply.json["winner"], reply.json["rule"]) == (200, 2, "kout.trick")
    assert "باش الكلفس" in reply.json["steps"][0]["text"]
    assert "شايب الشيريا" in client.post("/api/v1/ask", json=TRICK | {"game": "baloot"}).json["steps"][0]["text"]
    assert "باش الكلفس" in client.post("/api/v1/ask", json=TRICK | {"cards": ["KC"] * 2}).json["errors"][0]["text"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 400),
        ("[]", 422),
        ("null", 422),
        (" " * 2**21, 413),
        (json.dumps(question("kout", "auction", calls="x " * 999)), 422),
    ],
    ids=["broken", "list", "null", "huge", "long list"],
)
def test_the_api_refuses_bad_bodies(client, body, status):
    reply = client.post("/api/v1/ask", data=body)
    assert (reply.status_code, len(reply.json["errors"])) == (status, 1)


def test_the_command_answers_each_line_and_goes_on_after_a_refusal():
    lines = "\n".join([json.dumps(TRICK), '{"game": "kout"}', json.dumps(TRICK)])
    ran = CliRunner().invoke(command, ["-", "--json"], input=lines)
    replies = [json.loads(line) for line in ran.stdout.splitlines()]
    assert (ran.exit_code, [reply.get("winner") for reply in replies]) == (1, [2, None, 2])
    assert replies[1]["errors"][0]["field"] == "ask"


def test_the_manuals_example_prints_what_it_shows():
    manual = (CHECKOUT / "docs" / "referee.md").read_text(encoding="utf-8")
    asked, printed = re.search(r"\$ echo '(.+)' \| qaid ask - --lang en\n(.+?)```", manual, re.DOTALL).groups()
    ran = CliRunner().invoke(command, ["-", "--lang", "en"], input=asked)
    assert (ran.exit_code, re.sub("[\u2066-\u2069]", "", ran.stdout)) == (0, printed)


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abz"), inner, max_size=2),
    max_leaves=4,
)
WORDS = {
    "trump": "SHDC",
    "contract": ["sun", "hokum", "ashkal"],
    "bid": ["malzoom", "six", "eight", "bawn"],
    "leader": ["bidder", "partner", "opponent"],
    "other_cards": ["ordinary", "joker", "none"],
    "raised": ["double", "three", "gahwa"],
    "buyer": "ab",
    "baloot": "ab",
    "projects": [{"a": ["sira"]}, {"b": ["four_hundred"]}, {"a": ["fifty"], "b": ["sira"]}, {}],
    "totals": [{"a": 0, "b": 0}, {"a": 99, "b": -4}, {"a": 200, "b": 200}, {}],
    "calls": [[], ["pass"] * 7, ["six", "bab"], ["pass"] * 5 + ["malzoom"]],
}


@st.composite
def nearly_sound(draw):
    """A question with fields of the right kind, of which some are left out and one may be junk."""
    game = draw(st.sampled_from(list(QUESTIONS)))
    ask = draw(st.sampled_from(list(QUESTIONS[game])))
    random = draw(st.randoms(use_true_random=True))
    pack = kout_pack(4)[: 32 if game == "baloot" else None]
    random.shuffle(pack)

    def deal(size):
        return [pack.pop() for _ in range(min(size, len(pack)))]

    asked = {"game": game, "ask": ask, "rules": {"players": 4} if game == "kout" else {}}
    for name, hint in get_type_hints(QUESTIONS[game][ask].fields).items():
        size = random.randint(0, 4)
        if name in WORDS:
            value = random.choice(WORDS[name])
        elif hint == list[list[str]]:
            value = [deal(size if name == "hands" else 4) for _ in range(random.choice([0, 4, 4, 4, 9]))]
        elif hint == list[str]:
            value = deal(size + (name == "cards"))
        elif hint is str:
            value = random.choice(asked.get("held") or [*pack, "jeker", "meker"])
        else:
            value = {bool: size > 2, int: size * random.choice([1, 40])}.get(hint, [size])
        asked |= {name: value} if random.random() < 0.9 else {}
    return asked | ({random.choice(list(asked)): draw(junk)} if random.random() < 0.3 else {})


@fuzzed
@given(nearly_sound(), st.sampled_from(["ar", "en"]))
def test_any_question_gets_an_answer_or_a_refusal(client, asked, lang):
    reply = client.post(f"/api/v1/ask?lang={lang}", data=json.dumps(asked))
    said = reply.json["steps" if reply.status_code == 200 else "errors"]
    assert reply.status_code in (200, 422)
    assert said
    assert all(each["code"] and each["text"] for each in said)
