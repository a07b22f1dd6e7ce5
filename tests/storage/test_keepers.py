"""The ladder: what each rung holds, and whom it can shut out."""

import pytest
from sqlalchemy import update

from scoring.storage.database import db
from scoring.storage.keepers import change_keys, recorders, stop_others
from scoring.storage.matches.handover import take_over
from scoring.storage.matches.writing import MOST_ENTRIES
from scoring.storage.models import groups, matches
from tests.support.holder import Holder, stored


class Night:
    """The owner has finished a match at table 1 and begun another. Each other phone has opened one link."""

    def __init__(self, app, name):
        self.app, self.owner = app, Holder(app)
        self.earlier = self.owner.start()
        self.match = self.owner.win_and_go_on(self.earlier)
        self.owner.record(self.match)
        found = stored(app, self.match)
        self.group, self.evening = f"/g/{found.group.id}", f"/e/{found.evening.id}"
        self.beside = self.owner.post(f"{self.evening}/table/2", game="baloot").location.rpartition("/")[2]
        self.all = (self.earlier, self.match, self.beside)
        self.execute(update(groups).values(name=name))
        self.links = {
            "partner": f"{self.group}/keep/{found.group.key}",
            "host": f"{self.evening}/keep/{found.evening.key}",
            "guest": self.owner.keep_link(self.match),
            "other_guest": self.owner.keep_link(self.match),
            "neighbour": self.owner.keep_link(self.beside),
        }
        for who, link in self.links.items():
            setattr(self, who, Holder(app).opens(link))

    def execute(self, statement):
        with self.app.app_context():
            db.session.execute(statement)
            db.session.commit()

    def still_writing(self):
        return {who for who in ("owner", *self.links) if any(getattr(self, who).scores(*self.all))}

    def links_that_open(self):
        return {who for who, link in self.links.items() if Holder(self.app).get(link).status_code == 303}


@pytest.fixture(params=["", "الخميس"], ids=["unnamed", "diwaniya"])
def night(app, request):
    return Night(app, request.param)


def test_a_scoring_link_gives_its_table_from_that_match_on(night):
    assert night.guest.scores(*night.all) == [False, True, False]
    assert night.host.scores(*night.all) == night.partner.scores(*night.all) == [True, True, True]
    following = night.owner.win_and_go_on(night.match)
    assert (night.guest.record(following), night.neighbour.record(following)) == (200, 403)
    assert following in night.guest.get("/").text


def test_a_scorer_starts_his_tables_next_match_and_rises_no_higher(app, night):
    following = night.guest.win_and_go_on(night.match)
    assert stored(app, following).evening.id in night.evening
    assert night.guest.scores(following, night.earlier, night.beside) == [True, False, False]
    assert night.guest.post(f"{night.evening}/table/3", game="baloot").status_code == 403
    assert ["/delete" in each.get(f"/m/{following}").text for each in (night.owner, night.guest)] == [True, False]


@pytest.mark.parametrize(
    ("who", "fields", "stopped", "dead_links"),
    [
        ("guest", {}, {"other_guest"}, {"guest", "other_guest"}),
        ("owner", {"table_only": ""}, {"guest", "other_guest"}, {"guest", "other_guest"}),
        ("host", {}, {"guest", "other_guest", "neighbour"}, {"host", "guest", "other_guest", "neighbour"}),
        ("partner", {}, {"host", "guest", "other_guest", "neighbour"}, {"host", "guest", "other_guest", "neighbour"}),
    ],
)
def test_stopping_the_others_never_reaches_a_higher_rung(night, who, fields, stopped, dead_links):
    assert getattr(night, who).write(night.match, "revoke", **fields).status_code == 303
    assert night.still_writing() == {"owner", *night.links} - stopped
    assert night.owner.scores(*night.all) == [True, True, True]
    assert night.links_that_open() == night.links.keys() - dead_links


def test_a_new_keepers_link_ends_all_that_the_old_one_led_to(app, night):
    """The owner began the evening, and is the one who is shut out."""
    bearer = {"Authorization": f"Bearer {stored(app, night.match).match.key}"}
    assert night.partner.post(f"{night.group}/key", sure="yes").status_code == 303
    assert (night.still_writing(), night.links_that_open()) == ({"partner"}, set())
    assert night.owner.write(night.match, "revoke").status_code == 403
    assert night.owner.post(f"{night.evening}/table/3", game="baloot").status_code == 403
    assert stored(app, night.owner.start()).group.id not in night.group
    body = {"revision": 2, "request_id": "r", "hand": {"points": {"a": 1}}}
    assert night.owner.client.post(f"/api/v1/matches/{night.match}/hands", json=body, headers=bearer).status_code == 403


def test_closing_the_evening_leaves_a_scorer_only_the_match_that_is_unfinished(night):
    night.guest.record(night.match, 160)
    night.neighbour.record(night.beside)
    night.owner.post(f"{night.evening}/close")
    assert night.guest.write(night.match, "hands/1/remove").status_code == 403
    assert night.guest.post(f"/m/{night.match}/next").status_code == 403
    assert night.neighbour.post(f"{night.evening}/reopen").status_code == 403
    assert (night.neighbour.record(night.beside), night.host.scores(night.match)) == (200, [True])
    night.owner.post(f"{night.evening}/reopen")
    assert night.guest.scores(night.match) == [True]


def test_revoking_works_when_the_match_can_take_no_more_changes(night):
    night.execute(update(matches).values(revision=MOST_ENTRIES))
    assert night.owner.record(night.match) == 422
    assert night.owner.write(night.match, "revoke").status_code == 303
    assert night.still_writing() == {"owner", "partner"}


def test_of_two_requests_that_were_both_let_in_only_the_first_takes_effect(app, night):
    read_before = stored(app, night.match).match
    with app.app_context():
        phones = sorted(recorders(read_before).items(), key=lambda each: each[1])
        guest, other_guest, _, keeper, other_keeper = (phone for phone, _ in phones)
        assert [stop_others(each, read_before.evening_id, 1) for each in (guest, other_guest)] == [True, False]
        assert [change_keys(read_before.group_id, each) for each in (keeper, other_keeper)] == [True, False]
        assert not take_over("f" * 32, read_before)


def test_the_key_of_a_programs_match_stands_for_its_evening(app, client):
    made = client.post("/api/v1/matches", json={"game": "baloot", "hands": []}).json
    first, second = Holder(app).opens(made["keep_url"]), Holder(app).opens(made["keep_url"])
    assert first.post(f"/e/{stored(app, made['id']).evening.id}/name", name="Friday").status_code == 303
    second.write(made["id"], "revoke")
    assert (first.record(made["id"]), second.record(made["id"])) == (403, 200)
