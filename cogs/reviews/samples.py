"""This module offers the self-test the largest screens of reviews."""

from functools import partial

from bot.boards.played_rounds import PlayedRound
from bot.reviews.drills import MOST_KEPT, Agenda, Answer, Drill
from bot.reviews.reviews import Accuracy, RoundReview
from cogs.core.components import MOST_OPTIONS
from cogs.core.samples import NAMES, PRESET, RULES_NAME, SOME_TIME, Samples, sample_match
from cogs.reviews.drill_choices import choices
from cogs.reviews.drill_screens import answer_screen, question_screen, rest_screen
from cogs.reviews.rivals import Seated
from cogs.reviews.screens import (
    MomentView,
    SummaryView,
    accuracy_screen,
    moment_screen,
    rounds_screen,
    summary_screen,
)
from engine.coach.reviews import Verdict, decisions, summarise
from engine.options import MOST_SEATS
from engine.records import record_of


def samples() -> Samples:
    numbers = range(1, 2 * MOST_OPTIONS)
    places = dict.fromkeys(numbers, 0)
    reviewed = [Accuracy(1, number, SOME_TIME, 100, 99, is_kept=True) for number in numbers]
    round_ = sample_match().between.round
    assert round_ is not None
    seat = round_.position.out[-1]
    made = decisions(round_, seat)
    moves = [round_.moves[decision.after].partition(" ")[2] for decision in made]
    verdicts = [Verdict(move, move, MOST_SEATS / 2, cost=1, mistake=True) for move in moves]
    judged = RoundReview(summarise(verdicts, MOST_SEATS, MOST_SEATS), tuple(each.after for each in made))
    played = PlayedRound(
        1, 1, 1, seat, MOST_SEATS - 1, SOME_TIME, record_of(round_), PRESET, RULES_NAME, "casual", "normal"
    )
    index, seated = judged.moments[0], [Seated(name) for name in NAMES[:MOST_SEATS]]
    lead = max(range(len(made)), key=lambda each: len(made[each].view.legal_moves()))
    drill = Drill(1, PRESET, RULES_NAME, made[lead].view, verdicts[lead], SOME_TIME)
    agenda = Agenda(MOST_KEPT, SOME_TIME)
    return {
        "rounds to review": lambda render: rounds_screen(1, places),
        "review": partial(summary_screen, SummaryView(played, judged, places, None)),
        "turning point": partial(moment_screen, MomentView(played, judged, index, made[index].view, seated)),
        "drill": partial(question_screen, drill, choices(drill), agenda),
        "drill's answer": partial(answer_screen, drill, Answer(moves[lead], False, verdicts[lead]), agenda),
        "drill with nothing due": partial(rest_screen, agenda, (1, 1)),
        "accuracy": partial(accuracy_screen, reviewed, None),
    }
