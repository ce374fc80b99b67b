"""This module offers the self-test the moderators' largest screens."""

from functools import partial

from bot.moderation.acts import LONGEST_REASON, Act, Kind, LoggedAct
from bot.tables.view_builders import table_view
from cogs.core.samples import NAMES, SOME_TIME, Samples, sample_match
from cogs.moderation.log_screen import ACTS_A_PAGE, log_screen
from cogs.moderation.screens import table_screen


def samples() -> Samples:
    act = Act(0, Kind.REMOVE, 1, SOME_TIME, "_" * LONGEST_REASON, person_id=2, match_id=1, played=True)
    acts = [LoggedAct(number, act, NAMES[0], NAMES[1]) for number in range(ACTS_A_PAGE + 1)]
    return {
        "moderators' log": partial(log_screen, acts, 1, range(len(acts)), True),
        "moderated table": partial(table_screen, table_view(sample_match().playing), 1),
    }
