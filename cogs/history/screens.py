"""The list of past matches."""

from collections.abc import Sequence

from bot.model.history import HistoryPage, PastMatch, PastPlayer
from bot.text.computers import computer_name
from bot.text.locales import _
from bot.text.phrases import dotted, lines, listed, round_count, small
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title
from cogs.core.components import Colour, Screen, beside, button, panel, row, text
from cogs.history import ids

_MOST_NAMES = 6


def history_screen(page: HistoryPage, render: RenderOptions) -> Screen:
    items = [
        beside(
            _summary(match, page.players[match.id], render),
            button(_("Replay"), ids.replay(match.id, 1, 0, "open")),
        )
        for match in page.matches
    ]
    empty = _("No round has been finished in a channel that you can see. `/president start` opens a table.")
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Recent matches')}", "" if items else empty)),
        *items,
        row(
            button(_("Newer"), ids.history_page(page.newer)) if page.newer else None,
            button(_("Older"), ids.history_page(page.older)) if page.older else None,
        ),
    )


def _summary(match: PastMatch, players: Sequence[PastPlayer], render: RenderOptions) -> str:
    names = [player_name(player, render) for player in players[:_MOST_NAMES]]
    more = len(players) - len(names)
    return lines(
        f"**{_outcome(match, render)}**",
        small(listed(names) + (f" +{more}" if more else "")),
        small(dotted(rules_title(match.preset, match.rules_name, render), round_count(match.rounds))),
        small(dotted(f"<#{match.channel_id}>", f"<t:{match.opened_at}:R>")),
    )


def _outcome(match: PastMatch, render: RenderOptions) -> str:
    if match.winner is not None:
        name = render.text(match.winner, 32, _("Someone"))
    elif match.winning_computer is not None:
        name = computer_name(match.winning_computer)
    else:
        return _("Still playing") if match.is_open else _("No winner")
    return f"{render.icon('🏆')} {_('{name} won').format(name=name)}"


def player_name(player: PastPlayer, render: RenderOptions) -> str:
    return (
        computer_name(player.nickname) if player.name is None else render.person(player.name, player.player)
    )
