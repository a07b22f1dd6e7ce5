import sys

import pytest

from scoring import progress
from scoring.cli import progress as terminal


def work():
    with terminal.progress_shown("en"):
        assert list(progress.counted("checking", "abcd")) == ["a", "b", "c", "d"]


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(terminal, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_BETWEEN_REPORTS", 0)


def test_short_work_prints_nothing(capsys):
    work()
    assert capsys.readouterr() == ("", "")


@pytest.mark.usefixtures("slow")
def test_a_terminal_gets_one_line_that_is_wiped_at_the_end(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    work()
    out, err = capsys.readouterr()
    *drawn, wiped, _ = err.split("\r")
    assert [line.split()[-1] for line in drawn[1:]] == ["0%", "25%", "50%", "75%"]
    assert (out, wiped) == ("", " " * len(drawn[-1]))


@pytest.mark.usefixtures("slow")
def test_a_log_gets_a_line_now_and_then(capsys):
    work()
    assert capsys.readouterr().err == "Checking the matches [--------------------] 0%\n"
