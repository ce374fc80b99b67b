"""The daily deal's calendar, streaks, rating and deals."""

from datetime import date
from random import Random

import pytest

from bot.daily import dealing
from bot.daily.computer_replies import position_key, replies_from
from bot.daily.dealing import deal_for, noisy_player, place_with, rules_for, shuffles
from bot.daily.scores import PAR_RATING, Entry, solo_rating, streak
from bot.servers.calendar import SHORTEST_DAY_SECONDS, TurnOfDay, today
from bot.servers.settings import RuleSet, ServerSettings
from engine.records import Record
from tests.cogs.daily.helpers import HOUR, moment

ZONES = ("UTC", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Australia/Lord_Howe")


@pytest.mark.parametrize(
    ("hour", "day", "hours"),
    [(6, "2030-03-09", 23), (6, "2030-11-02", 25), (2, "2030-03-09", 24), (1, "2030-11-03", 25)],
)
def test_a_day_follows_the_clocks_even_at_an_hour_that_they_skip_or_repeat(hour, day, hours):
    turn, number = TurnOfDay(hour, "America/New_York"), date.fromisoformat(day).toordinal()
    start, end = turn.start_of(number), turn.start_of(number + 1)
    assert end - start == hours * HOUR
    assert {today(now, turn, None) for now in range(start, end, HOUR // 4)} == {(number, end)}


def test_however_the_turn_is_moved_days_come_one_by_one_and_return_to_the_clock():
    rng, now, turn = Random(1), moment("2030-01-01 00:00Z"), TurnOfDay(0, "UTC")
    day = today(now, turn, None)
    for step in range(3000):
        if step < 2900 and rng.random() < 0.1:
            turn = TurnOfDay(rng.randrange(24), rng.choice(ZONES))
        now += rng.randrange(6 * HOUR)
        if (after := today(now, turn, day)) != day:
            assert after.number == day.number + 1
            assert after.ends_at - day.ends_at >= SHORTEST_DAY_SECONDS
        day = after
    assert day == today(now, turn, None)


def test_a_zone_that_this_machine_lacks_is_read_as_utc():
    assert TurnOfDay(3, "Mars/Olympus").start_of(740_000) == TurnOfDay(3, "UTC").start_of(740_000)


def test_a_streak_waits_for_today_and_ends_at_a_missed_day():
    assert [streak({1, 3, 4, 5}, day) for day in (5, 6, 7)] == [3, 3, 0]


def test_the_rating_goes_by_places_against_par_and_not_by_the_cards():
    def after(days, place, par):
        return solo_rating([Entry(0, 4, (place,) * 3, par and (par,) * 3, True, True)] * days)

    assert after(1, 1, 1) == after(1, 3, 3) == 1088
    assert after(1, 3, 1) < 1000 < after(1, 2, 2) < after(1, 1, 2)
    assert after(200, 2, 2) == PAR_RATING
    assert after(5, 0, ()) is None


def test_deals_come_from_the_secret_the_server_and_the_day():
    options = rules_for(ServerSettings(), 1).options
    sources = [("a", "1 5 0"), ("a", "1 5 0"), ("b", "1 5 0"), ("a", "2 5 0"), ("a", "1 6 0")]
    first, *others = (next(shuffles(secret, label, options)) for secret, label in sources)
    assert [deal == first for deal in others] == [True, False, False, False]


@pytest.mark.parametrize(("preset", "seats"), [("american", 4), ("german", 3)])
def test_a_deal_is_the_first_of_its_shuffles_that_parts_fair_players_most(preset, seats):
    house = RuleSet(preset=preset, changes={"max_players": seats, "removed_ranks": list("45678")})
    options = rules_for(ServerSettings(rule_sets=(house,), daily_rules="house"), 1).options

    def places_reached(deal):
        return min(len({place_with(deal, noisy_player(Random(line))) for line in range(4)}), seats - 1)

    chosen = deal_for("secret", 1, 1, options, 0)
    assert len(chosen.hands) == seats
    assert chosen == max(shuffles("secret", "1 1 0", options), key=places_reached)


def test_choosing_a_deal_stops_when_its_time_is_up(monkeypatch):
    house = RuleSet(preset="german")
    options = rules_for(ServerSettings(rule_sets=(house,), daily_rules="house"), 1).options
    firsts = [next(shuffles("secret", f"1 1 {number}", options)) for number in range(9)]
    number = next(n for n, first in enumerate(firsts) if deal_for("secret", 1, 1, options, n) != first)
    monkeypatch.setattr(dealing, "MOST_CPU_SECONDS", 0)
    assert deal_for("secret", 1, 1, options, number) == firsts[number]


def after(*moves):
    return Record(hands=["3S 4S 9S", "5H 6H KH", "7D 8D AD"], leader=0, moves=list(moves)).round()


def test_a_position_is_one_however_it_was_reached_and_its_key_never_changes():
    passes = ("1 pass", "2 pass")
    one, other = (
        after(f"0 {a}", *passes, f"0 {b}", *passes, "0 9S") for a, b in (("3S", "4S"), ("4S", "3S"))
    )
    assert position_key(one.position, 1) == position_key(other.position, 1) == 5156989412578979612
    assert position_key(after("0 3S").position, 1) != position_key(after("0 4S").position, 1)


def test_replies_are_made_up_to_the_players_turn():
    assert len(replies_from(after("0 3S"), 1)) == 2
