"""Speaks to one reader about one table.

A sentence names its values in braces. After a colon comes how to say the value:

    {side:side}   لنا, Us, or the team's name        {side:us}     لنا, للصقور; us, them
    {side:we}     فريقنا; we, they ({side:We})       {side:our}    فريقنا; our, their ({side:Our})
    {side:on}     علينا, على الصقور                  {side:called} طلبنا; {side:made} جبنا, الصقور جابوا
    {seat:seat}   the player's name, or his seat     {text:name}   users' text, isolated
    {n:signed}    +5                                 {n:#trick}    the plural `trick.few`, `trick.two`…
    {bid:bid}     any other word looks up `bid.<value>`; a list is joined

`code@kout` replaces `code` in that game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from string import Formatter
from typing import Any

from referee.record import Record
from referee.rulings import Fault, Step
from referee.sides import Side, other
from scoring.wording.catalogues import catalogue, plural_form
from scoring.wording.isolation import figure, isolated, signed

SIDE_FORMS = frozenset(("side", "us", "we", "We", "our", "Our", "on", "called", "made"))


@dataclass(frozen=True, slots=True)
class Translator:
    lang: str = "ar"
    game: str | None = None
    teams: Mapping[Side, str] = field(default_factory=dict)
    players: tuple[str, ...] = ()
    us: Side = "a"

    @classmethod
    def of(cls, record: Record, lang: str, us: Side = "a") -> "Translator":
        return cls(lang, record.game, record.teams, record.players, us)

    def seating(self, players: Sequence[str]) -> "Translator":
        """For a hand at which these sat."""
        return replace(self, players=tuple(players))

    @property
    def rtl(self) -> bool:
        return self.lang == "ar"

    @property
    def sides(self) -> tuple[Side, Side]:
        """Ours first."""
        return self.us, other(self.us)

    def has(self, code: str) -> bool:
        sentences = catalogue(self.lang)
        return code in sentences or f"{code}@{self.game}" in sentences

    def pattern(self, code: str) -> str:
        """The sentence with its braces unfilled."""
        sentences = catalogue(self.lang)
        return sentences.get(f"{code}@{self.game}") or sentences[code]

    def say(self, code: str, /, **values: Any) -> str:
        pattern = self.pattern(code)
        if "{" not in pattern:
            return pattern
        parts = _parts(pattern)
        return "".join(text + (self.word(values[name], form) if name else "") for text, name, form in parts)

    def step(self, step: Step) -> str:
        return self.say(f"step.{step.code}", **{"side_a": "a", "side_b": "b", **step.values})

    def fault(self, fault: Fault) -> str:
        return self.say(f"fault.{fault.code}", **fault.values)

    def side(self, side: Side, form: str = "side") -> str:
        name = self.teams.get(side)
        if not name:
            return self.say(f"{'us' if side == self.us else 'them'}.{form}")
        if self.rtl and form == "us":
            return _arabic_to(name)
        if self.rtl and form.lower() in ("we", "our") and name.startswith("فريق"):
            return isolated(name)
        return self.say(f"named.{form}", name=name)

    def seat(self, seat: int) -> str:
        name = self.players[seat - 1] if 0 < seat <= len(self.players) else ""
        return isolated(name) if name else self.say("seat", seat=seat)

    def choice(self, switch: str, value: Any) -> str:
        """One value of a house rule."""
        code = f"choice.{switch}.{str(value).lower()}"
        return self.say(code) if self.has(code) else str(value)

    def between(self, words: Sequence[str]) -> str:
        """What parts a list. In an English line, a comma between Arabic names would stand on the wrong side."""
        mixed = not self.rtl and any("ء" <= letter <= "ي" for word in words for letter in word)
        return " · " if mixed else f"{self.say('comma')} "

    def word(self, value: Any, form: str = "") -> str:
        if isinstance(value, list | tuple):
            words = [self.word(item, form) for item in value]
            return self.between(words).join(words)
        if not form:
            return figure(value) if isinstance(value, int) else str(value)
        if form in SIDE_FORMS:
            return self.side(value, form)
        if form.startswith("#"):
            code = f"{form[1:]}.{plural_form(self.lang, abs(value))}"
            return self.say(code if self.has(code) else f"{form[1:]}.other", n=value)
        if form == "seat":
            return self.seat(value)
        if form == "signed":
            return signed(value)
        code = f"{form}.{value}"
        return self.say(code) if form != "name" and self.has(code) else isolated(str(value))


@cache
def _parts(pattern: str) -> list[tuple[str, str | None, str]]:
    return [(text, name, form or "") for text, name, form, _ in Formatter().parse(pattern)]


def _arabic_to(name: str) -> str:
    """The lam joins an Arabic name, and swallows the alef of its article."""
    if name.startswith("ال") and not name.startswith("الل"):
        return isolated("ل" + name[1:])
    return isolated("ل" + name) if "ء" <= name[0] <= "ي" and not name.startswith("الل") else "لفريق " + isolated(name)
