"""This module declares the ids of a table's buttons and menus."""

from bot.servers.settings import LONGEST_NAME
from bot.tables.states import Reaction
from cogs.core.shared_ids import CustomId
from engine.players import Level


@CustomId
def decree(table_id: int, round_number: int, /) -> None: ...


@CustomId
def rematch(table_id: int, /) -> None: ...


@CustomId
def play_on(table_id: int, /) -> None: ...


@CustomId
def match_scores(table_id: int, /) -> None: ...


@CustomId
def add_computer(table_id: int, /) -> None: ...


@CustomId
def deal(table_id: int, /) -> None: ...


@CustomId
def rules(table_id: int, /) -> None: ...


@CustomId
def hand(table_id: int, /) -> None: ...


@CustomId
def move(table_id: int, decision: int, code: str, /) -> None: ...


@CustomId
def choose(table_id: int, decision: int, code: str, page: int, readings: int, twin: str, /) -> None: ...


@CustomId
def complete(table_id: int, decision: int, code: str, /) -> None: ...


@CustomId
def choose_ranks(table_id: int, decision: int, code: str, /) -> None: ...


@CustomId
def hint(table_id: int, /) -> None: ...


@CustomId
def pass_ahead(table_id: int, round_number: int, pile: int, passing: int, /) -> None: ...


@CustomId
def auto_pass(table_id: int, decision: int, /) -> None: ...


@CustomId
def next_round(table_id: int, /) -> None: ...


@CustomId
def join(table_id: int, /) -> None: ...


@CustomId
def invite(table_id: int, /) -> None: ...


@CustomId
def ping_me(table_id: int, /) -> None: ...


@CustomId
def leave(table_id: int, /) -> None: ...


@CustomId
def confirm_leave(table_id: int, /) -> None: ...


@CustomId
def drive(table_id: int, driver: int, /) -> None: ...


@CustomId
def order(table_id: int, /) -> None: ...


@CustomId
def order_whom(table_id: int, number: int, /) -> None: ...


@CustomId
def give_order(table_id: int, rounds_played: int, number: int, code: str, /) -> None: ...


@CustomId
def react(table_id: int, reaction: Reaction, /) -> None: ...


@CustomId
def reactions(table_id: int, /) -> None:
    """This button opens the reactions on a message of their own."""


@CustomId
def react_apart(table_id: int, reaction: Reaction, /) -> None:
    """This is a reaction on such a message, and not on a hand."""


@CustomId
def decline(table_id: int, decision: int, /) -> None: ...


@CustomId
def practice_menu(table_id: int, /) -> None: ...


@CustomId
def ask_to_end_practice(table_id: int, /) -> None: ...


@CustomId
def end_practice(table_id: int, /) -> None: ...


@CustomId
def practice_again(table_id: int, level: Level, /) -> None: ...


@CustomId
def stop(table_id: int, /) -> None: ...


@CustomId
def choose_rules(table_id: int, menu: int, /) -> None: ...


@CustomId
def quick_setup(table_id: int, /) -> None: ...


@CustomId
def choose_game(table_id: int, menu: int, /) -> None:
    """This menu does what `choose_rules` does, on the host's short panel."""


OWN_RULES = "own".ljust(LONGEST_NAME + 1, "-")
"""In a menu of games, this value stands for the rules that the table has. It is too long to be a name."""


@CustomId
def quick_match(table_id: int, /) -> None: ...


@CustomId
def host_deal(table_id: int, with_computers: int, /) -> None:
    """This button deals from the host's panel. Unless `with_computers`, it asks before it seats any."""


@CustomId
def play_last_rules(table_id: int, all_settings: int, /) -> None: ...


@CustomId
def confirm_last_rules(table_id: int, /) -> None: ...


@CustomId
def instant_passes(table_id: int, on: int, /) -> None: ...


@CustomId
def ask_rules_name(table_id: int, /) -> None: ...


@CustomId
def save_rules(table_id: int, /) -> None: ...


@CustomId
def choose_length(table_id: int, /) -> None: ...


@CustomId
def choose_pace(table_id: int, /) -> None: ...


@CustomId
def choose_computers(table_id: int, /) -> None: ...


@CustomId
def choose_level(table_id: int, /) -> None: ...


@CustomId
def remove_player(table_id: int, /) -> None: ...


@CustomId
def lock(table_id: int, locked: int, /) -> None: ...


@CustomId
def practice_with(rules: str, rounds: int, computers: int, /) -> None:
    """This button opens a practice table. `rules` is a preset's key or a rule set's id."""


@CustomId
def replace_practice(open_id: int, rules: str, rounds: int, computers: int, level: Level, /) -> None:
    """This button closes the practice table `open_id`, and opens a new one."""


@CustomId
def replace_with_rematch(open_id: int, table_id: int, level: Level, /) -> None: ...


@CustomId
def confirm_rules(table_id: int, rules: str, /) -> None: ...
