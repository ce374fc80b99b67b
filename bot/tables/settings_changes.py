"""What a change to a server's settings does to a table that is already open."""

from dataclasses import replace

from bot.model.match_length import plays_differently
from bot.model.server_settings import ServerSettings
from bot.tables.states import Phase
from bot.tables.table import Table
from engine.match import Match
from engine.rules import length_of


def following(table: Table, settings: ServerSettings, language: str) -> Table:
    """Hints and language change at once. Rules and decree rights change only until the first deal."""
    new = replace(table, hints=settings.hints, language=language)
    if table.phase is Phase.LOBBY:
        new = _with_saved_rules(replace(new, rights=settings.rights), settings)
    return table if new == table else new


def _with_saved_rules(table: Table, settings: ServerSettings) -> Table:
    """A lobby plays a saved set as it now stands, at its own length, or else stops using the set's name."""
    saved = next((each for each in settings.named if each.name == table.rules_name), None)
    if saved is None or len(table.players) > saved.options.max_players:
        return replace(table, rules_name="")
    if not plays_differently(table.options, saved.options):
        return table
    return replace(table, preset=saved.preset, match=Match(saved.options.changed(length_of(table.options))))
