"""The steps in docs/architecture.md do add a game. The new one is Kout again, under another name."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.server import CHECKOUT

ITS_FILES = (
    "referee/kout/*.py",
    "scoring/wording/games/kout.py",
    "scoring/play/interview/games/kout.py",
    "scoring/play/invented/kout.py",
    "templates/table/entry/kout.html",
    "static/js/games/kout.js",
)
PLAY = """
from app import create_app
from referee.games import GAMES

assert list(GAMES) == ["baloot", "kout", "twin"]
client = create_app().test_client()
record = {"game": "twin", "players": list("ABCDEF"), "hands": [{"bid": "bawn", "bidder": "a", "made": True}]}
match = client.post("/api/v1/matches", json=record).json
assert match["sheet"]["totals"] == {"a": 36, "b": 0}
client.get(match["keep_url"])
assert 'id="start-twin"' in client.get("/").text
for page in ("/m/{}", "/m/{}/setup", "/w/{}", "/api/v1/matches/{}/sheet.pdf", "/rules/twin", "/referee?game=twin"):
    assert client.get(page.format(match["id"])).status_code == 200, page
"""


def renamed(text):
    return re.sub("(?<![a-z])kout", "twin", text).replace("KOUT", "TWIN")


@pytest.mark.proof
@pytest.mark.sqlite
def test_a_game_needs_only_its_own_files_its_sentences_and_a_line_in_the_registry(tmp_path):
    shutil.copy(CHECKOUT / "app.py", tmp_path)
    for folder in ("referee", "scoring", "static", "templates"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    for path in [path for pattern in ITS_FILES for path in CHECKOUT.glob(pattern)]:
        twin = tmp_path / renamed(path.relative_to(CHECKOUT).as_posix())
        twin.parent.mkdir(exist_ok=True)
        twin.write_text(renamed(path.read_text("utf-8")), "utf-8")
    for language in (tmp_path / "scoring/wording/locales").iterdir():
        sentences = [each for path in language.glob("kout/*.po") for each in path.read_text("utf-8").split("\n\n")]
        its_own = [renamed(each) for each in sentences if re.search(r'^msgid ".*(?<![a-z])kout', each, re.MULTILINE)]
        (language / "kout/twin.po").write_text("\n\n".join([sentences[0], *its_own]), "utf-8")
    with (tmp_path / "referee/games.py").open("a") as registry:
        registry.write("from referee.twin import TWIN\nGAMES[TWIN.name] = TWIN\n")

    played = subprocess.run([sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert played.returncode == 0, played.stderr
