"""A past match in a few lines."""

from collections.abc import Sequence

from bot.model.history import PastMatch, PastPlayer, Void
from bot.text.computers import computer_name
from bot.text.locales import _
from bot.text.phrases import channel_link, dotted, lines, listed, round_count, small
from bot.text.render_options import RenderOptions
from bot.text.rules import rules_title

_MOST_NAMES = 6


def match_summary(match: PastMatch, players: Sequence[PastPlayer], render: RenderOptions) -> str:
    names = [player_name(player, render) for player in players[:_MOST_NAMES]]
    more = len(players) - len(names)
    return lines(
        f"**{_outcome(match, render)}**",
        small(_voided_by(match.void, render)) if match.void else "",
        small(_("Its tournament played it again.")) if match.struck_out else "",
        small(listed(names) + (f" +{more}" if more else "")),
        small(dotted(rules_title(match.preset, match.rules_name, render), round_count(match.rounds))),
        small(dotted(channel_link(match.guild_id, match.channel_id), f"<t:{match.opened_at}:R>")),
    )


def _voided_by(void: Void, render: RenderOptions) -> str:
    told = _("By {name}, who played in it") if void.played else _("By {name}")
    return told.format(name=render.text(void.moderator, 32, _("Someone")))


def _outcome(match: PastMatch, render: RenderOptions) -> str:
    if match.void or match.struck_out:
        return "🚫 " + _("Match {match} is void").format(match=match.id)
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
