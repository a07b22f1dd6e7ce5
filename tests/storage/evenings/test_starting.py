"""Which evening a match joins, double taps, mistaken starts and house rules."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from sqlalchemy import delete, func, select, update

from scoring.cli import main
from scoring.storage.database import db
from scoring.storage.keepers import grant
from scoring.storage.models import evenings, groups, matches, players
from tests.support.evening_keeper import NINE, Keeper, landed


def execute(app, statement):
    with app.app_context():
        db.session.execute(statement)
        db.session.commit()


def count(app, table):
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(table))


def at_once(*taps):
    with ThreadPoolExecutor(len(taps)) as pool:
        return {landed(response) for response in pool.map(lambda tap: tap(), taps)}


def group_keeper(app, group_id):
    other = Keeper(app)
    with other.client.session_transaction() as session:
        phone = session["phone"]
    with app.app_context():
        grant(phone, group_id)
        db.session.commit()
    return other


def test_both_games_join_one_evening_until_a_long_pause(keeper, hours_pass):
    keeper.win(keeper.start())
    tonight = keeper.evening
    hours_pass(5)
    assert keeper.match(keeper.start("kout")).evening_id == tonight.id
    hours_pass(7)
    later = keeper.match(keeper.start())
    assert (later.evening_id != tonight.id, later.group_id) == (True, tonight.group_id)


def test_correcting_last_weeks_match_does_not_revive_its_evening(app, keeper):
    old = keeper.win(keeper.start())
    week = 7 * 24 * 3600
    execute(app, update(matches).values(created_at=matches.c.created_at - week))
    execute(app, update(evenings).values(created_at=evenings.c.created_at - week))
    keeper.win(old, "b", correcting=1)
    assert keeper.match(keeper.start()).evening_id != keeper.match(old).evening_id


def test_a_closed_evening_takes_no_match_until_it_is_reopened(nine, hours_pass):
    first = nine.win(nine.seat(NINE[:4]))
    nine.change("close")
    assert nine.post(f"/e/{nine.evening_id}/arrive", names="Zaid").status_code == 422
    hours_pass(30)
    nine.change("reopen")
    assert nine.match(nine.start()).evening_id == nine.match(first).evening_id


def test_a_rematch_after_closing_begins_one_new_evening_with_the_same_people(app, nine):
    first = nine.win(nine.seat(NINE[:4]))
    nine.change("close")
    form = nine.form(f"/m/{first}", "next")
    (second,) = at_once(lambda: nine.send(form), lambda: nine.send(form))
    assert nine.match(second).setup["seats"] == nine.match(first).setup["seats"]
    assert count(app, evenings) == 2


def test_a_guest_cannot_begin_the_evening_after_a_closed_one_but_can_join_his_host(app, nine):
    first, guest, late = nine.win(nine.seat(NINE[:4])), Keeper(app).join(nine), Keeper(app).join(nine)
    nine.change("close")
    refused = guest.post(f"/m/{first}/next?lang=en")
    assert (refused.status_code, "its host begins the next" in refused.text) == (422, True)
    assert (count(app, groups), count(app, evenings)) == (1, 1)
    (second,) = {phone.next(first) for phone in (nine, guest)}
    assert (nine.players(second), count(app, evenings)) == (NINE[:4], 2)
    for phone in (nine, guest):
        assert phone.client.get(f"/m/{second}/handover").status_code == 200
    nine.score(second, 16, 0)
    assert late.post(f"/m/{first}/next").status_code == 422
    assert late.client.get(f"/m/{second}/handover").status_code == 403


def test_two_phones_tapping_different_offers_start_one_match(app, nine):
    other, match = Keeper(app).join(nine), nine.seat(NINE[:4])
    for _ in range(4):
        mine, theirs = nine.form(f"/m/{nine.win(match)}", "next-winners"), other.form(f"/m/{match}", "next-draw")
        (match,) = at_once(lambda form=mine: nine.send(form), lambda form=theirs: other.send(form))
    assert count(app, matches) == 5


def test_a_stale_win_panel_leads_to_the_match_being_played(nine):
    form = nine.form(f"/m/{nine.win(nine.seat(NINE[:4]))}", "next")
    third = nine.next(nine.win(landed(nine.send(form))), "draw")
    assert landed(nine.send(form)) == third


def test_a_win_that_was_taken_back_starts_nothing(nine):
    first = nine.win(nine.seat(NINE[:4]))
    form = nine.form(f"/m/{first}", "next")
    nine.score(first, 16, 0, correcting=1)
    assert landed(nine.send(form)) == first


def test_a_double_tap_on_a_new_phone_starts_one_match(app, keeper):
    assert len(at_once(*[lambda: keeper.post("/new/baloot")] * 3)) == 1
    assert (count(app, groups), count(app, evenings), count(app, matches)) == (1, 1, 1)


def test_an_empty_match_that_was_replaced_is_hidden_but_can_still_take_its_hands(keeper):
    mistake = keeper.start("kout")
    meant = keeper.start()
    for path in ("/", f"/e/{keeper.evening_id}"):
        assert (mistake in keeper.html(path), meant in keeper.html(path)) == (False, True)
    keeper.score(mistake, 5, 0)
    assert mistake in keeper.html("/")


def test_going_back_to_the_match_in_play_forgets_the_empty_one(nine):
    first = nine.score(nine.seat(NINE[:4]), 16, 0)
    mistake = nine.start("kout")
    nine.win(first)
    assert mistake not in nine.html("/")
    assert nine.listed("queue") == NINE[4:]
    assert nine.players(nine.next(first, "winners")) == ["Ali", "Jasem", "Fahad", "Khaled"]


def test_baloot_started_by_mistake_costs_nobody_a_seat_at_bo_6(nine):
    nine.win(nine.seat(NINE[:6], query="game=kout"))
    nine.start()
    assert nine.players(nine.start("kout")) == NINE[:6]


def test_an_evening_without_a_hand_is_gone_the_next_day(keeper, hours_pass):
    mistake = keeper.start()
    assert keeper.evening_id in keeper.html("/evenings")
    hours_pass(20)
    assert mistake not in keeper.html("/")
    assert keeper.evening_id not in keeper.html("/evenings")


def test_a_table_remembers_its_rules_names_and_short_start(keeper, hours_pass):
    first = keeper.name(keeper.start(), NINE[:4], **{"team.a": "Falcons", "start.a": 52, "start.b": 52})
    keeper.win(first)
    keeper.win(keeper.start("kout", target=51, players=4))
    hours_pass(24)
    again = keeper.match(keeper.start())
    assert (list(again.players), again.setup["teams"]) == (NINE[:4], {"a": "Falcons"})
    assert again.standing.totals == (52, 52)
    kout = keeper.match(keeper.start("kout"))
    assert (kout.agreed.rules["target"], list(kout.players)) == (51, NINE[:4])


def test_a_diwaniyas_new_evening_starts_from_its_house_rules(app, keeper):
    keeper.win(keeper.start("kout", target=71, shutout="true"))
    keeper.change("close")
    execute(app, update(groups).values(name="Thursday", rules={"kout": {"target": 51}}))
    tonight = landed(keeper.post(f"/g/{keeper.evening.group_id}/evening"))
    first = keeper.match(keeper.press("/new/kout", "begin"))
    assert (first.evening_id, first.agreed.rules["target"], first.agreed.rules["shutout"]) == (tonight, 51, False)
    keeper.win(keeper.start("kout", target=101))
    assert keeper.match(keeper.start("kout")).agreed.rules["target"] == 101


def test_two_keepers_of_a_diwaniya_open_one_evening(app, keeper):
    keeper.start()
    keeper.change("close")
    execute(app, update(groups).values(name="Thursday"))
    path, other = f"/g/{keeper.evening.group_id}/evening", group_keeper(app, keeper.evening.group_id)
    assert len(at_once(lambda: keeper.post(path), lambda: other.post(path)) - {keeper.evening_id}) == 1
    assert Keeper(app).post(path).status_code == 403


@pytest.mark.parametrize("name", ["", "Thursday"])
def test_a_groups_keeper_keeps_its_evenings(app, nine, name):
    execute(app, update(groups).values(name=name))
    assert group_keeper(app, nine.evening.group_id).post(f"/e/{nine.evening_id}/close").status_code == 303


def test_revoking_other_phones_shuts_out_the_evenings_keepers_but_not_the_diwaniyas(app, nine):
    execute(app, update(groups).values(name="Thursday"))
    match, key = nine.seat(NINE[:4]), nine.evening.key
    other, above = Keeper(app).join(nine), group_keeper(app, nine.evening.group_id)
    nine.press(f"/m/{match}/share", "revoke-evening")
    assert other.client.get(f"/e/{nine.evening_id}/keep/{key}").status_code == 403
    assert other.post(f"/e/{nine.evening_id}/close").status_code == 403
    assert other.match(other.start()).evening_id != nine.evening_id
    assert above.post(f"/e/{nine.evening_id}/close").status_code == 303


def test_erased_and_merged_players_and_deleted_matches_are_tolerated(app, nine):
    first = nine.win(nine.seat(NINE[:4]))
    second = nine.win(nine.next(first, "winners"))
    ali, fahad, jasem, majed, omar = nine.ids(["Ali", "Fahad", "Jasem", "Majed", "Omar"])
    roster, setup = nine.evening.roster, nine.match(second).setup
    roster["guests"] = [guest | {"id": majed} if guest["id"] == omar else guest for guest in roster["guests"]]
    setup["seats"][2] = ali
    execute(app, update(evenings).values(roster=roster))
    execute(app, update(matches).where(matches.c.id == second).values(setup=setup))
    execute(app, delete(players).where(players.c.id.in_([fahad, jasem, omar])))
    execute(app, delete(matches).where(matches.c.id == first))
    assert nine.standings() == [("Ali", 1, 0), ("Khaled", 0, 1)]
    assert nine.listed("queue") == ["Badr", "Hamad", "Majed", "Nasser"]
    assert nine.players(nine.next(second)) == ["Ali", "", "", "Khaled"]


def test_a_name_typed_at_one_table_cannot_be_someone_playing_at_another(nine):
    nine.score(nine.seat(NINE[:4]), 14, 12)
    second = nine.seat(NINE[4:8], table=2)
    names = {f"player.{seat}": name for seat, name in enumerate([NINE[0], *NINE[5:8]], 1)}
    refused = nine.post(f"/m/{second}/setup", revision=nine.match(second).revision, request_id="swap", **names)
    assert refused.status_code == 422
    assert nine.players(second) == NINE[4:8]


def test_a_match_from_the_home_page_joins_the_diwaniya_just_made(keeper):
    made = keeper.post("/groups", name="Thursday")
    assert keeper.match(keeper.start()).group_id in made.location


def test_a_real_match_never_joins_the_demonstration(keeper):
    link = re.search(r"/g/(\w+)/keep/\w+", CliRunner().invoke(main, ["demo"]).output)
    assert keeper.client.get(link[0]).status_code == 303
    match = keeper.match(keeper.start())
    assert match.group_id != link[1]
    assert match.players == ()
