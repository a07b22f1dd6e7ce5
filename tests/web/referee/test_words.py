"""A question in words: its answer under the table's rules, and the way from it to the cards."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.api import Program
from tests.support.disputes import link, verdict


def ask(client, game, text, **more):
    return client.post("/api/v1/ask?lang=en", json={"game": game, "ask": "rule", "text": text, **more})


def test_the_answer_follows_the_house_rules_and_says_that_tables_differ(client):
    for preset, needs in (("majlis", 76), ("abnat", 81)):
        reply = ask(client, "baloot", "كم يحتاج المشتري في الحكم", preset=preset).json
        assert (reply["rule"], reply["sections"][0], len(reply["sections"])) == ("baloot.khasara", "baloot.khasara", 3)
        assert f"{needs} in hokum" in reply["steps"][0]["text"]
        assert [step["code"] for step in reply["steps"][1:]] == ["house_rule", "tables_differ"]
        assert [other["switch"] for other in reply["otherwise"]] == ["level", "level"]


@pytest.mark.parametrize("text", ["who pays for dinner?", "xylophone", "🂡", "(.*"])
def test_a_question_that_no_rule_answers_is_told_so(client, text):
    reply = ask(client, "kout", text).json
    assert (reply["sections"], reply["rule"], reply["steps"][0]["code"]) == ([], None, "no_rule")
    page = client.get("/referee/kout/rule", query_string={"q": text, "lang": "en"})
    assert (verdict(page), 'id="to-cards"' in page.text) == ("I found no rule that answers this.", False)


@pytest.mark.parametrize("text", ["س" * 501, None, ["kaboot"]])
def test_a_question_that_is_too_long_or_no_text_is_refused(client, text):
    reply = ask(client, "baloot", text)
    assert (reply.status_code, reply.json["errors"][0]["field"]) == (422, "text")


def test_a_matchs_own_rules_answer_and_the_question_stays_text(client):
    match = Program(client, rules={"partner_excuses": "ekka"})
    asked = {"q": 'خويي ماكل، لازم أدق؟ "><b id=x>', "match": match.id, "lang": "en"}
    page = client.get("/referee/baloot/rule", query_string=asked).text
    assert "let off only if his partner" in page.partition('id="answer"')[2].partition("</section>")[0]
    assert "<b id=x>" not in page
    del asked["match"]
    assert verdict(client.get("/referee/baloot/rule", query_string=asked)).endswith("may play anything.")


@pytest.mark.parametrize(
    ("text", "topic", "facts"),
    [
        (
            "الحكم هاص، نزلت إكة السبيت وبعدها سبعة الحكم، الأكلة لمين؟",
            "baloot/trick",
            {"contract": "hokum", "trump": "H", "cards": "AS.7H", "edit": "cards"},
        ),
        (
            "sun: who takes the trick with KS, 10s and A♦ as played",
            "baloot/trick",
            {"contract": "sun", "trump": "sun", "cards": "KS.TS.AD", "edit": "cards"},
        ),
        (
            "clubs are trumps, he led the nine of clubs and I have the jack of trumps, must I go higher",
            "baloot/play",
            {"contract": "hokum", "trump": "C", "cards": "9C", "later": "JC", "edit": "cards"},
        ),
        (
            "عندي ولد وبنت وشايب هاص، السرا بكم صن ولا حكم؟",
            "baloot/projects",
            {"seats": "JH.QH.KH", "edit": "seats"},
        ),
        ("يصير أحل بالميكر؟", "kout/joker", {"card": "meker"}),
        ("he showed a card while dealing", "baloot/accident", {"accident": "shown_in_deal"}),
    ],
)
def test_one_tap_opens_the_question_with_what_was_named(client, text, topic, facts):
    game = topic.partition("/")[0]
    match = Program(client, game).id
    address = link(client.get(f"/referee/{game}/rule", query_string={"q": text, "match": match}), "to-cards")
    opened = urlsplit(address)
    assert (opened.path, dict(parse_qsl(opened.query))) == (f"/referee/{topic}", {"match": match, **facts})
    assert client.get(address).status_code == 200
