"""The two sides, their seats, and a number for each."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Side = Literal["a", "b"]
SIDES: tuple[Side, Side] = ("a", "b")


def other(side: Side) -> Side:
    return "b" if side == "a" else "a"


def side_of(seat: int) -> Side:
    return "a" if seat % 2 else "b"


def seat_after(seat: int, seats: int) -> int:
    return seat % seats + 1


class Score(NamedTuple):
    a: int = 0
    b: int = 0

    @classmethod
    def read(cls, pair: Mapping[Side, int]) -> "Score":
        return cls(pair.get("a", 0), pair.get("b", 0))

    @classmethod
    def to(cls, side: Side, points: int, rest: int = 0) -> "Score":
        return cls(points, rest) if side == "a" else cls(rest, points)

    def of(self, side: Side) -> int:
        return self.a if side == "a" else self.b

    def plus(self, more: "Score") -> "Score":
        return Score(self.a + more.a, self.b + more.b)

    def minus(self, less: "Score") -> "Score":
        return Score(self.a - less.a, self.b - less.b)

    @property
    def ahead(self) -> Side | None:
        return None if self.a == self.b else "a" if self.a > self.b else "b"

    def as_dict(self) -> dict[Side, int]:
        return {"a": self.a, "b": self.b}


NOTHING = Score()
