"""This module declares the ids of the buttons, menus and forms that show and edit rules."""

from cogs.core.shared_ids import CustomId
from engine.rules.rule import Group


@CustomId
def house_page(rule_set_id: int, page: int, /) -> None: ...


@CustomId
def back_to_rule_set(rule_set_id: int, /) -> None: ...


@CustomId
def editor_more(rule_set_id: int, /) -> None: ...


@CustomId
def open_rule_set() -> None: ...


@CustomId
def pick_preset(rule_set_id: int, menu: int, /) -> None: ...


@CustomId
def make_default(rule_set_id: int, /) -> None: ...


@CustomId
def delete_rule_set(rule_set_id: int, /) -> None: ...


@CustomId
def confirm_delete(rule_set_id: int, /) -> None: ...


@CustomId
def ask_name(rule_set_id: int, /) -> None: ...


@CustomId
def save_as(rule_set_id: int, /) -> None: ...


@CustomId
def export(rule_set_id: int, /) -> None: ...


@CustomId
def ask_file() -> None: ...


@CustomId
def import_file() -> None: ...


@CustomId
def rights() -> None: ...


@CustomId
def allow_proclamations(on: int, /) -> None: ...


@CustomId
def let_hosts_edit(on: int, /) -> None: ...


@CustomId
def changes(page: int, /) -> None: ...


@CustomId
def undo(change_id: int, /) -> None: ...


@CustomId
def reset() -> None: ...


@CustomId
def confirm_reset() -> None: ...


@CustomId
def edit_home(target: str, /) -> None: ...


@CustomId
def show_group(target: str, group: Group, /) -> None:
    """This button opens the first page of a group of options. `group_page` opens the others."""


@CustomId
def edit_option(target: str, key: str, /) -> None: ...


@CustomId
def switch_option(target: str, key: str, on: int, /) -> None: ...


@CustomId
def pick_option(target: str, key: str, /) -> None: ...


@CustomId
def pick_cards(target: str, key: str, menu: int, /) -> None: ...


@CustomId
def order_ranks(target: str, code: str, /) -> None: ...


@CustomId
def ask_option(target: str, key: str, /) -> None: ...


@CustomId
def type_option(target: str, key: str, /) -> None: ...


@CustomId
def pick_decrees(table_id: int, round_number: int, /) -> None:
    """This is the first menu of ready decrees. Any further one is `pick_more_decrees`."""


@CustomId
def ask_proclamation(table_id: int, round_number: int, /) -> None: ...


@CustomId
def proclaim(table_id: int, round_number: int, /) -> None: ...


@CustomId
def repeat_decree(table_id: int, round_number: int, /) -> None: ...


@CustomId
def clear_decree(table_id: int, round_number: int, /) -> None: ...


@CustomId
def close_decree(table_id: int, round_number: int, /) -> None: ...


@CustomId
def group_page(target: str, group: Group, page: int, /) -> None: ...


@CustomId
def pick_more_decrees(table_id: int, round_number: int, menu: int, /) -> None: ...


@CustomId
def read_rule_set(menu: int, /) -> None: ...


@CustomId
def read_rights(rule_set_id: int, page: int, /) -> None: ...


@CustomId
def pick_forbidden(menu: int, /) -> None: ...


@CustomId
def pick_one_card(target: str, key: str, menu: int, /) -> None: ...


@CustomId
def pick_sizes(target: str, key: str, /) -> None: ...


@CustomId
def pick_known_power(target: str, /) -> None: ...


@CustomId
def power_rank(target: str, rank: str, /) -> None: ...


@CustomId
def power_count(target: str, rank: str, count: int, /) -> None: ...


@CustomId
def pick_effect(target: str, rank: str, count: int, /) -> None: ...


@CustomId
def show_power(target: str, rank: str, count: int, effect: str, /) -> None: ...


@CustomId
def ask_power_name(target: str, rank: str, count: int, effect: str, /) -> None: ...


@CustomId
def name_power(target: str, rank: str, count: int, effect: str, /) -> None: ...


@CustomId
def remove_power(target: str, rank: str, count: int, effect: str, /) -> None: ...


@CustomId
def confirm_preset(rule_set_id: int, preset: str, /) -> None: ...


@CustomId
def confirm_undo(change_id: int, /) -> None: ...


@CustomId
def confirm_option(target: str, key: str, choice: int, /) -> None: ...


@CustomId
def confirm_remove_power(target: str, rank: str, count: int, effect: str, /) -> None: ...


@CustomId
def confirm_repeat_decree(table_id: int, round_number: int, /) -> None: ...


@CustomId
def confirm_clear_decree(table_id: int, round_number: int, /) -> None: ...
