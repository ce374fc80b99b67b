"""The coach's reasons, as a player reads them."""

from collections import Counter
from random import Random

import pytest
from pydantic import TypeAdapter

from bot.text.coach_reasons import hint_text, reason_text, verdict_text
from bot.text.locales import languages, speaking
from engine.coach.advice import advise, compare
from engine.coach.reasons import Fact, Reason
from engine.coach.reviews import Verdict
from engine.options import PRESETS
from engine.views import seat_view
from tests.engine.coach.examples import EXAMPLES, position_of
from tests.engine.rounds import full_deal, play_out


@pytest.mark.parametrize("language", languages())
def test_every_kind_of_reason_has_words_of_its_own(language):
    worded = set(Fact) - {Fact.ENDS_BETTER}
    with speaking(language):
        told = {reason_text(Reason(fact, "9C 9D, KS", 2, 5), "give 3C") for fact in worded}
    assert len(told) == len(worded)


@pytest.mark.parametrize(
    ("fact", "told"),
    [
        (Fact.SPLITS, "9♣ breaks up your pair of 9s, which could have gone in one turn."),
        (Fact.GIVES_STRONGER, "Keep your K♣, and give your rival something weaker."),
        (Fact.LETS_OUT, "A rival is down to 1 card, and could go out on 3♣."),
    ],
)
def test_a_mistake_is_told_with_its_cards(fact, told):
    round_, (played, best) = position_of(EXAMPLES[fact])
    merit, flaws = compare(seat_view(round_, 0), best, played)
    assert told == verdict_text(Verdict(str(played), str(best), 2, 1, mistake=True, merit=merit, flaws=flaws))


@pytest.mark.parametrize(
    ("stored", "told"),
    [
        ({"merit": {"fact": "ends_better"}}, "K♣ keeps your 9♣, which you will need more than your K♣."),
        ({"best": "pass", "merit": {"fact": "ends_better"}}, "Passing keeps your 9♣ for a later pile."),
        (
            {"merit": {"fact": "finish_next", "cards": "9C"}, "flaws": [{"fact": "locks_self_out"}]},
            "K♣ is sure to win the pile, and then you go out with 9♣.",
        ),
        (
            {"played": "8C 8D 8S", "flaws": [{"fact": "spends_last_winner", "cards": "8S"}]},
            "8♣ 8♦ 8♠ uses up your last sure way to win the lead. Save that for your finish.",
        ),
    ],
)
def test_a_verdict_stored_by_the_last_release_gives_one_reason(stored, told):
    verdict = {"played": "9C", "best": "KC", "place": 2, "cost": 1, "mistake": True, **stored}
    assert verdict_text(TypeAdapter(Verdict).validate_python(verdict)) == told


def test_a_high_card_is_not_called_weak():
    round_, _ = position_of("3C AS | KH")
    assert "weak" not in hint_text(advise(seat_view(round_, 0)))


def test_no_one_reason_is_given_for_many_hints():
    rng, given = Random(1), Counter()

    def hinted(_, view):
        advice = advise(view)
        given[advice.reason.fact] += advice.reason.fact is not Fact.NO_ANSWER
        return advice.move

    for preset in ("president", "daifugo") * 2:
        play_out(rng, full_deal(rng, PRESETS[preset], 4), hinted)
    assert len(given) > 15
    assert max(given.values()) < given.total() / 5
