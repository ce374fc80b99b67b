"""The engine and the referee play the same random rounds, and must agree on every move and refusal."""

import json
from random import Random

import pytest

from engine.moves import IllegalMove, parse_move
from engine.records import Record, summary
from engine.round import apply
from engine.views import seat_view
from tests.engine import referee, referee_options
from tests.engine.answers import comparable, identity
from tests.engine.attempts import attempt
from tests.engine.variants import tables, variants

VARIANTS = variants(mixes=42)
WILD_RUNS = {"runs": True, "jokers": 2, "jokers_wild": True, "wild_cards": ["2", "7"], "suit_lock": True}


def random_deal(rng, variant, seats):
    """Hands from a few ranks or suits, so that quads, runs, matches and locks are common."""
    record = {**variant, "hands": ["3C"] * seats, "moves": []}
    judge = referee.Referee(record)
    low = rng.randrange(-2, len(judge.order) - 2)
    ranks = rng.choice([judge.order[max(low, 0) : low + 5], rng.sample(judge.order, 3), judge.order])
    ranks = ranks + [power["rank"] for power in judge.rules.powers if rng.random() < 0.4]
    suits = rng.sample(referee_options.SUITS, rng.choice([1, 2, 4, 4]))

    def delay(card):
        special = card in (
            "JK",
            "3S",
            judge.rules.first_lead,
            judge.rules.later_lead,
            *judge.rules.trumps,
        ) or judge.is_wild(card)
        return rng.random() + (0.3 if special else (card[:-1] not in ranks) + (card[-1] not in suits))

    deck = sorted(judge.unseen, key=delay)
    # Only a full deal uses up the unseen cards, but the referee cannot list a big hand's wild runs.
    full = rng.random() < 0.07 and not (judge.rules.runs and judge.rules.wild_cards)
    deck = deck if full else deck[: seats * rng.randint(1, 6 if seats < 7 else 2) + rng.randrange(seats)]
    rng.shuffle(deck)
    record["hands"] = [" ".join(deck[seat::seats]) for seat in range(seats)]
    if rng.random() < 0.5:
        record["previous"] = rng.sample(range(seats), seats)
    return record | {key: rng.randrange(seats) for key in ("dealer", "leader") if rng.random() < 0.2}


def tries(rng, judge, legal, doubtful):
    """Some doubtful moves, and last a legal one."""
    seat = rng.choice(judge.owed)[0] if judge.owed else judge.turn
    hand = judge.hands[seat]
    size = len(judge.pile) if judge.pile and rng.random() < 0.7 else rng.randint(1, 5)
    shaped = [referee.spell(play) for play in judge.plays(hand, size)]
    for _ in range(rng.randint(0, doubtful)):
        yield f"{seat if rng.random() < 0.9 else rng.randrange(judge.seats)} {attempt(rng, hand, shaped)}"
    if judge.pile and judge.rules.complete_four:
        other = rng.randrange(judge.seats)
        if same := [
            card for card in judge.hands[other] if card[:-1] == judge.pile[0].rank or judge.is_wild(card)
        ]:
            yield f"{other} {' '.join(rng.sample(same, rng.randint(1, len(same))))}"
    if (completions := judge.completions()) and rng.random() < 0.6:
        yield rng.choice(completions)
    elif judge.owed:
        _, verb, count, _ = next(debt for debt in judge.owed if debt[0] == seat)
        yield f"{seat} {verb} {' '.join(rng.sample(judge.order if verb == 'name' else hand, count))}"
    else:
        yield f"{seat} {max(rng.choices(legal, k=2), key=lambda move: (move != 'pass', len(move.split())))}"


def referee_refusal(judge, move):
    try:
        judge.move(move)
    except referee.Refused as refusal:
        return refusal.args[0]
    return None


def engine_result(round_, move):
    seat, _, text = move.partition(" ")
    try:
        return apply(round_, int(seat), parse_move(text))[0], None
    except IllegalMove as refusal:
        return round_, refusal.fault


def moves_of(texts):
    return {(text.split()[0], identity(text.partition(" ")[2])) for text in texts}


def completions(round_):
    views = [seat_view(round_, seat) for seat in range(len(round_.deal.hands))]
    return moves_of(f"{view.seat} {play.text}" for view in views for play in view.plays_out_of_turn())


def compare_round(rng, record, doubtful=2):
    judge, round_ = referee.Referee(record), Record(**record).round()
    while not judge.finish:
        expected = judge.answer()
        assert comparable(summary(round_)) == comparable(expected), json.dumps(record)
        if judge.rules.complete_four:
            assert completions(round_) == moves_of(judge.completions()), json.dumps(record)
        for move in tries(rng, judge, expected["legal"], doubtful):
            round_, fault = engine_result(round_, move)
            assert fault == referee_refusal(judge, move), f"{move} after {json.dumps(record)}"
            if not fault:
                record["moves"].append(move)
                break
        assert not fault, f"{move} is listed after {json.dumps(record)}"
    assert comparable(summary(round_)) == comparable(judge.answer()), json.dumps(record)
    assert engine_result(round_, "0 pass")[1] == referee_refusal(judge, "0 pass") == "round_over"


@pytest.mark.parametrize(("name", "seats"), tables(VARIANTS))
def test_random_rounds_agree(name, seats):
    rng = Random(f"{name} {seats}")
    # A small table too, because few passes come between its plays.
    for size in (seats, rng.randint(3, 4)):
        compare_round(rng, random_deal(rng, VARIANTS[name], size))


@pytest.mark.parametrize("mix", range(40))
def test_hands_full_of_wilds_agree(mix):
    """Other rounds seldom hold cards with several readings."""
    rng, variant = Random(mix), VARIANTS[f"mix-{mix}"]
    variant = {**variant, "options": variant["options"] | WILD_RUNS}
    compare_round(rng, random_deal(rng, variant, rng.choice([3, 3, 4, 9])), doubtful=12)
