"""Whatever the source or a template says, both languages can say."""

import ast
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from referee.games import GAMES
from scoring.wording.catalogues import LANGUAGES, LOCALES, catalogue
from scoring.wording.translator import Translator

ROOT = Path(__file__).parents[2]
PREFIXES = {"Step": "step.", "Fault": "fault.", "misfit": "fault.", "say": ""}


def placeholders(sentence):
    # Scripts are handed a side in two forms, `name` and `us`, and each language takes the one it needs.
    return {"name" if name == "us" else name for _, name, _, _ in Formatter().parse(sentence) if name}


def bare_codes():
    return {code.partition("@")[0] for code in catalogue("en")}


def patterns_of(node):
    """The codes that an expression can give, as patterns. A plain variable gives none."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield re.escape(node.value)
    elif isinstance(node, ast.JoinedStr):
        yield "".join(re.escape(part.value) if isinstance(part, ast.Constant) else ".*" for part in node.values)
    elif isinstance(node, ast.IfExp):
        yield from patterns_of(node.body)
        yield from patterns_of(node.orelse)


def said_in_source():
    for path in [*(ROOT / "referee").rglob("*.py"), *(ROOT / "scoring").rglob("*.py")]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and call.args:
                name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
                # An interview with the referee says the codes under `ask.`.
                interview = name == "say" and "interview" in path.parts and "translator" not in ast.unparse(call.func)
                for pattern in patterns_of(call.args[0]) if name in PREFIXES else ():
                    prefix = "ask." if interview else PREFIXES[name]
                    yield f"{path.relative_to(ROOT)}:{call.lineno}", re.escape(prefix) + pattern


def test_both_languages_have_the_same_codes():
    def codes(lang):
        # Arabic has more plural forms, and more words that differ between the games.
        return {re.sub(r"\.(zero|one|two|few|many)$", ".other", code.partition("@")[0]) for code in catalogue(lang)}

    assert codes("ar") == codes("en")


def test_both_languages_name_the_same_values():
    arabic, english = catalogue("ar"), catalogue("en")
    # «أكلتين» holds its own number.
    shared = [code for code in arabic.keys() & english.keys() if not re.search(r"\.(zero|one|two)(@|$)", code)]
    assert [code for code in shared if placeholders(arabic[code]) != placeholders(english[code])] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_sentence_is_empty_and_no_code_is_in_two_areas(lang):
    areas = Counter()
    for path in (LOCALES / lang).glob("*/*.po"):
        with path.open("rb") as file:
            areas.update(message.id for message in read_po(file) if message.id)
    assert [code for code, count in areas.items() if count > 1] == []
    assert [code for code, sentence in catalogue(lang).items() if not sentence.strip()] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_plural_has_a_form_to_fall_back_on(lang):
    counted = {word for sentence in catalogue(lang).values() for word in re.findall(r":#([\w.]+)}", sentence)}
    assert "trick" in counted
    assert [word for word in counted if f"{word}.other" not in catalogue(lang)] == []


def test_every_code_in_the_source_has_a_sentence():
    said, known = list(said_in_source()), "\n".join(bare_codes())
    assert {r"step\.fouled", r"fault\.not_number", r"step\.rounded_.*"} <= {pattern for _, pattern in said}
    assert [(place, pattern) for place, pattern in said if not re.search(f"^{pattern}$", known, re.MULTILINE)] == []


def test_every_code_in_a_template_has_a_sentence():
    literal = re.compile(r"""(?:\bt|\.say)\(\s*["']([\w.]+)["']\s*[,)]""")
    templates = (ROOT / "templates").rglob("*.html")
    said = {(path.name, code) for path in templates for code in literal.findall(path.read_text(encoding="utf-8"))}
    known = bare_codes()
    assert ("base.html", "nav.back") in said
    assert sorted((name, code) for name, code in said if code not in known) == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_house_rule_has_a_name_and_so_has_each_choice(lang):
    for game in GAMES.values():
        translator = Translator(lang, game.name)
        assert all(translator.has(f"preset.{preset}") for preset in game.presets)
        for switch in game.switches:
            assert translator.has(f"switch.{switch.name}")
            worded = [choice for choice in switch.choices if isinstance(choice, str | bool)]
            assert [choice for choice in worded if translator.choice(switch.name, choice) == str(choice)] == []


def test_a_tatweel_never_stands_before_an_arabic_word():
    """«بـ{n}» suits a figure. A name or a word would be left hanging from it."""
    hanging = re.compile(r"ـ(?:[ء-ي]|\{\w+:(?!signed))")
    assert [code for code, sentence in catalogue("ar").items() if hanging.search(sentence)] == []


def test_no_word_has_a_rude_or_comic_second_reading():
    """Without vowels these also read as the male organ, impotence, "her heart" and "prophets"."""
    misread = re.compile(r"\b(?:الذكر|ذكره?|ما يقوم|قلبها|كم نبي)\b")
    shown = {code: text for code, text in catalogue("ar").items() if not code.startswith(("asked.", "synonyms."))}
    assert [code for code, sentence in shown.items() if misread.search(sentence)] == []
