"""Who may write after a handover and a revocation, and what a watcher is shown."""

import os
import re
from urllib.parse import quote

import pytest
from click.testing import CliRunner

from scoring.cli import main
from scoring.cli.commands import serve
from scoring.storage.matches.search import latest_first
from scoring.web.factory import create_app
from tests.support.holder import Holder, stored


@pytest.fixture
def evening(app):
    """One phone has scored a match and begun another, and has handed over."""
    old, new = Holder(app), Holder(app)
    first = old.start()
    second = old.win_and_go_on(first)
    assert new.get(old.keep_link(second)).status_code == 303
    return old, new, first, second


def test_both_phones_write_after_a_handover(evening):
    old, new, _, match = evening
    assert (old.record(match), new.record(match)) == (200, 200)


def test_a_watcher_is_shown_no_key_and_no_other_id(app, evening):
    old, _, first, match = evening
    found, watcher = stored(app, first), Holder(app)
    secrets = [found.match.key, found.evening.id, found.evening.key, found.group.id, found.group.key, match]
    # The scorer asks first, because viewers share what is rendered.
    old.get(f"/w/{first}/tv?shown=0&evening={found.evening.id}")
    views = [
        f"/w/{first}{view}{query}" for view in ("", "/tv", "/flat") for query in ("", "?shown=0", f"?evening={first}")
    ]
    for path in [*views, f"/m/{first}/share", f"/options?match={first}"]:
        reply = watcher.get(path)
        assert reply.status_code == 200, path
        assert not [each for each in secrets if each in reply.text], path
    assert found.match.key not in old.get(f"/m/{first}/share").text
    assert watcher.get(f"/w/{first}/tv?evening={found.evening.id}").location.startswith(f"/w/{match}/tv?evening=")


@pytest.mark.parametrize(
    ("listening", "opened", "offered"),
    [
        ("0.0.0.0", "localhost:8000", "192.168.1.7:8000"),
        ("0.0.0.0", "127.0.0.1:8000", "192.168.1.7:8000"),
        ("0.0.0.0", "majlis.example:8000", "majlis.example:8000"),
        ("127.0.0.1", "localhost:8000", "localhost:8000"),
    ],
)
def test_a_link_is_one_that_another_phone_can_open(app, client, monkeypatch, listening, opened, offered):
    cards = {"0.0.0.0": "192.168.1.7", "127.0.0.1": "127.0.0.1"}
    monkeypatch.setattr("scoring.web.serving.server.addresses", lambda host, port: [f"http://{cards[host]}:{port}/"])
    app.config["LISTENING_HOST"] = listening
    match = Holder(app).start()
    text = client.get(f"/m/{match}/share", base_url=f"http://{opened}").text
    assert f'id="watch-link" value="http://{offered}/w/{match}"' in text
    with app.app_context():
        found = next(latest_first())
    for path in (f"/m/{match}", f"/e/{found.evening.id}", f"/g/{found.group.id}"):
        text = client.get(f"{path}/share", base_url=f"http://{opened}").text
        assert f'id="watch-link" value="http://{offered}/' in text, path
        assert ('id="only-here"' in text) == (listening == "127.0.0.1"), path
        assert (quote(f"http://{offered}/") in text) == (listening != "127.0.0.1"), path


def test_the_host_recovers_links_that_work(app, client, monkeypatch):
    named = client.post("/api/v1/matches", json={"game": "kout", "teams": {"a": "الصقور"}, "hands": []}).json["id"]
    later = [Holder(app).start() for _ in range(10)]
    monkeypatch.setenv("QAID_PUBLIC_URL", "https://qaid.example.org")

    def run(*words):
        return CliRunner().invoke(main, ["links", *words])

    assert (named in run().stdout, later[0] in run().stdout, named in run("--all").stdout) == (False, True, True)
    assert run(f"http://192.168.1.9:8000/w/{named}").stdout == run("صقور").stdout
    watch, keep, evening, group = re.findall(r"https://qaid\.example\.org(\S+)", run("صقور").stdout)
    assert watch == f"/w/{named}"
    assert [client.get(link).status_code for link in (evening, group)] == [303, 303]
    scorer = Holder(app)
    scorer.get(keep)
    assert scorer.record(named) == 200
    assert run("nobody").exit_code == 1


def test_the_app_knows_where_its_command_listens(tmp_path):
    with serve.command.make_context("serve", []):
        assert create_app({"DATA_FOLDER": tmp_path}).config["LISTENING_HOST"] == "0.0.0.0"


def test_so_does_a_worker_which_has_no_command(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    with serve.command.make_context("serve", ["--workers", "2"]):
        create_app({"DATA_FOLDER": tmp_path})
    assert create_app({"DATA_FOLDER": tmp_path}).config["LISTENING_HOST"] == "0.0.0.0"


def test_share_says_who_can_record_from_the_facts(evening):
    old, new, _, match = evening

    def listed(phone):
        text = phone.get(f"/m/{match}/share?lang=en&revoked=").text
        return re.findall(r"<li><span>(This phone|Phone) .*?<small>(.*?)<", text), "Only this phone" in text

    assert listed(old) == ([("This phone", "Keeps the diwaniya"), ("Phone", "Scores this table")], False)
    new.write(match, "revoke")
    assert listed(new) == ([("Phone", "Keeps the diwaniya"), ("This phone", "Scores this table")], False)
    old.write(match, "revoke")
    assert (listed(old), listed(new)) == (([("This phone", "Keeps the diwaniya")], True), ([], False))


def test_the_history_names_each_phone_as_its_own_share_page_does(evening):
    old, new, _, match = evening
    for phone in (old, new, old):
        phone.record(match)
    names = [re.search(r"This phone \((\w+)\)", each.get(f"/m/{match}/share?lang=en").text)[1] for each in (old, new)]
    named = re.findall('class="by">(.*?)<', old.get(f"/m/{match}/history").text)
    assert named == [f"This phone ({names[0]})", f"Phone {names[1]}", f"This phone ({names[0]})"]
