"""What a table's own thread is called."""

from bot.model.server_settings import ServerSettings
from bot.tables.views import TableView
from bot.text.escaping import one_line
from bot.text.locales import _
from bot.text.rule_texts import PRESET_TEXTS

_LONGEST_PART = 40


def thread_name(host: str, preset: str, rules_name: str = "") -> str:
    game = one_line(rules_name, _LONGEST_PART) or _(PRESET_TEXTS[preset][0])
    # Translators: a thread's name, such as "Ann's Daifugo table".
    return _("{host}'s {game} table").format(host=one_line(host, _LONGEST_PART), game=game)


def corrected_name(name: str, table: TableView, settings: ServerSettings) -> str:
    """The name for the table as it is dealt. One that a person gave the thread stays."""
    games = [(preset, "") for preset in PRESET_TEXTS] + [
        (saved.preset, saved.name) for saved in settings.named
    ]
    ours = {thread_name(p.name, *game) for p in table.players + table.departed for game in games}
    if table.host is None or name not in ours:
        return name
    return thread_name(table.player(table.host).name, table.preset, table.rules_name)
