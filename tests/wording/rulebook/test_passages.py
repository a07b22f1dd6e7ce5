"""The rulebook is whole, and its figures and examples follow the table's rules."""

import re

import pytest

from referee.games import GAMES
from referee.sections import SECTIONS
from scoring.wording.rulebook.passages import passage
from tests.support.hands import rules_of
from tests.support.server import CHECKOUT

ROOT = CHECKOUT
BY_ID = {section.id: section for sections in SECTIONS.values() for section in sections}


def read(section, lang="en", **switches):
    return passage(BY_ID[section], rules_of(section.partition(".")[0], **switches), lang)


def verdicts(section, **switches):
    return [example.verdict for example in read(section, **switches).examples]


@pytest.mark.parametrize("game", GAMES)
def test_each_house_rule_is_in_one_section(game):
    covered = [name for section in SECTIONS[game] for name in section.switches]
    assert sorted(covered) == sorted(switch.name for switch in GAMES[game].switches)


def test_the_referee_cites_only_sections_that_exist():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "referee").glob("*/*.py"))
    cited = {found for source in sources for found in re.findall(r'"((?:baloot|kout)\.\w+)"', source)}
    assert "kout.dead_joker" in cited
    assert cited <= set(BY_ID)


@pytest.mark.parametrize("lang", ["ar", "en"])
@pytest.mark.parametrize("game", GAMES)
def test_every_section_is_told_in_one_language_under_every_choice(game, lang):
    foreign = re.compile("[A-Za-z{}_]" if lang == "ar" else "[\u0600-\u06ff{}_]")
    changes = [{switch.name: choice} for switch in GAMES[game].switches for choice in switch.span or switch.choices]
    for change in changes:
        for section in SECTIONS[game]:
            told = read(section.id, lang, **change)
            words = [told.chapter, told.title, *told.paragraphs]
            words += [text for rule in told.house_rules for text in (rule.name, rule.chosen, *rule.others)]
            words += [text for each in told.examples for text in (*each.facts, each.verdict, *each.reasons)]
            assert told.paragraphs
            assert not foreign.search(" ".join(words)), (change, words)


def test_card_orders():
    sun, trumps = read("baloot.cards").orders
    assert ("".join(card[0] for card in sun.cards), sun.worths) == ("ATKQJ987", [11, 10, 4, 3, 2, 0, 0, 0])
    assert ("".join(card[0] for card in trumps.cards), trumps.worths) == ("J9ATKQ87", [20, 14, 11, 10, 4, 3, 0, 0])
    bo_6, bo_4 = (read("kout.cards", players=players).orders[0].cards for players in (6, 4))
    assert bo_6[:5] == bo_4[:5] == ["jeker", "AH", "meker", "KH", "QH"]
    assert (bo_6[-1], bo_4[-1]) == ("2H", "6H")


def test_the_bid_table_is_this_tables():
    rows = read("kout.scoring", failed_malzoom=10, made_bawn=9).table.rows
    assert (rows[0], rows[-1]) == (("Malzoom", 5, 5, 5, 10), ("Bawn", 9, 1, 9, 18))


def test_examples_are_scored_under_the_tables_rules():
    assert verdicts("baloot.rounding") == ["18 to us, 8 to them", "11 to us, 5 to them"]
    assert verdicts("baloot.rounding", counter="defenders")[1] == "10 to us, 6 to them"
    assert verdicts("baloot.khasara") == ["0 to us, 30 to them", "8 to us, 8 to them"]
    assert verdicts("baloot.khasara", level="abnat")[1] == "0 to us, 16 to them"
    assert verdicts("baloot.kaboot", raised_kaboot="multiplied", swept_projects="taken") == ["0 to us, 60 to them"]
    assert verdicts("baloot.match", target=200) == ["They win, 209 to 205"]
    assert verdicts("kout.shutout") == ["We win by shutout, 53 to 0"]


@pytest.mark.parametrize(
    ("section", "change"),
    [
        ("baloot.trumping", {"undertrump": False}),
        ("baloot.partner", {"partner_excuses": "ekka"}),
        ("baloot.contest", {"higher_hundred": "run"}),
        ("baloot.baloot", {"baloot_in_set": False}),
        ("baloot.raised", {"raised_projects": "full"}),
        ("baloot.foul", {"foul_projects": "taken"}),
        ("kout.joker_lead", {"joker_lead": "trumps"}),
        ("kout.joker_lead", {"joker_watch": "table"}),
        ("kout.after_joker", {"after_joker_lead": "any"}),
        ("kout.bawn", {"first_bawn_wins": False}),
        ("kout.dealer", {"next_dealer": "loser"}),
    ],
)
def test_an_example_turns_on_its_sections_house_rule(section, change):
    assert read(section, **change).examples != read(section).examples


def test_an_example_says_so_when_it_needs_a_rule_that_the_table_lacks():
    assert read("baloot.reverse_kaboot").examples[0].supposed
    assert not read("baloot.reverse_kaboot", reverse_kaboot=True).examples[0].supposed


def test_the_book_says_where_tables_differ_most():
    assert {name for name in BY_ID if read(name).disputed} == {
        *("baloot.raised", "baloot.kaboot", "baloot.reverse_kaboot"),
        *("kout.dealer", "kout.dead_joker", "kout.foul", "kout.after_joker"),
        *("baloot.accidents", "kout.accidents"),
    }


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_lists_every_switch_value_and_section(game):
    manual = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    for switch in GAMES[game].switches:
        row = re.search(rf"^\| `{switch.name}` \| `{str(switch.default).lower()}` \|.*", manual, re.MULTILINE)
        assert all(f"`{str(choice).lower()}`" in row[0] for choice in switch.choices)
    listed = re.search(rf"`{game}\.` then ([^.]*)", manual)[1]
    assert [f"{game}.{name}" for name in re.findall(r"\w+", listed)] == [section.id for section in SECTIONS[game]]
