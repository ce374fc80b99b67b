"""This module holds the titles and badges that go with finishing places, from President to Scumbag."""

from bot.tables.views import PlayerView, TableView
from bot.text.locales import _, pgettext
from bot.text.render_options import RenderOptions
from engine.options import LONGEST_TITLE, Options
from engine.scoring import title_of_place

_BADGES = ("👑", "🎩", "💼", "👤", "🪣", "🧹")
"""The badges are in the order of `Title`."""


def title_set(name: str) -> tuple[str, ...]:
    """Return the six titles of a named set, in the order of `Title`."""
    # Translators: titles have no article, and must suit a player of any gender. Keep them mild and short.
    scum = (_("Vice Scumbag"), _("Scumbag"))
    poor = ("", _("Commoner"), _("Poor"), _("Beggar"))
    match name:
        case "warlords":
            return (_("Warlord"), _("Lieutenant"), "", _("Soldier"), *scum)
        case "daifugo":
            return (
                pgettext("Daifugo title", "President"),
                pgettext("Daifugo title", "Vice President"),
                *poor,
            )
        case "tycoon":
            return (pgettext("title", "Tycoon"), _("Rich"), *poor)
        case _:
            return (pgettext("title", "President"), _("Vice President"), _("Secretary"), _("Citizen"), *scum)


def title(options: Options, place: int, seats: int, render: RenderOptions) -> str:
    which = title_of_place(options, place, seats)
    if isinstance(options.titles, str):
        return title_set(options.titles)[which]
    return render.text(options.titles[which], LONGEST_TITLE + 8, title_set("president")[which])


def badge(options: Options, place: int, seats: int) -> str:
    """Return the standard emoji for a finishing place. `RenderOptions.icon` can swap in the bot's own."""
    return _BADGES[title_of_place(options, place, seats)]


def with_title(name: str, earned: str) -> str:
    # Translators: a player's title and name, as in "President Ann" or "Scumbag Dee".
    return _("{title} {name}").format(title=earned, name=name)


def titled_name(table: TableView, player: PlayerView, render: RenderOptions) -> str:
    """Name a player with the title that the last finished round gave them, if there was one."""
    place, name = table.place_of(player), render.name(player)
    if place is None:
        return name
    return with_title(name, title(table.options, place, len(table.match.order), render))
