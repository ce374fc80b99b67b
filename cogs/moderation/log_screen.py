"""This module draws the log of what moderators have done."""

from collections.abc import Callable, Collection, Sequence

from bot.moderation.acts import Kind, LoggedAct, State
from bot.text.locales import N_, _, pgettext
from bot.text.phrases import dotted, lines, small
from bot.text.refusals import quoted_reason, term
from bot.text.render_options import RenderOptions
from cogs.core.components import Colour, Component, Screen, beside, button, panel, row, text
from cogs.core.rulings import say_why_button
from cogs.moderation import ids

ACTS_A_PAGE = 5
_DONE = {
    Kind.REMOVE: N_("Removed {name} from match {match}"),
    Kind.BAR: N_("Barred {name}"),
    Kind.HIDE: N_("Hid {name}"),
    Kind.VOID: N_("Voided match {match}"),
    Kind.STOP: N_("Stopped match {match}"),
    Kind.DISQUALIFY: N_("Disqualified {name}"),
    Kind.REPLAY: N_("Had a tournament's table dealt again"),
    Kind.END_STAGE: N_("Ended a tournament's stage early"),
    Kind.CALL_OFF: N_("Called a tournament off"),
    Kind.START_EARLY: N_("Started a tournament early, at short notice"),
}
_UNDONE = {
    Kind.REMOVE: N_("Let {name} back into match {match}"),
    Kind.BAR: N_("Lifted the bar on {name}"),
    Kind.HIDE: N_("Put {name} back on the boards"),
    Kind.VOID: N_("Restored match {match}"),
    Kind.DISQUALIFY: N_("Reinstated {name}"),
}


def log_screen(
    acts: Sequence[LoggedAct], page: int, undoable: Collection[int], recounting: bool, render: RenderOptions
) -> Screen:
    """Draw a page of the moderators' log. `acts` has one extra item if there is a further page."""
    heading = lines(
        "### " + _("Moderators' log"),
        "" if acts else _("Nothing has been done yet."),
        small(_("The boards take a moment to catch up.")) if recounting else "",
    )
    return panel(
        Colour.QUIET,
        text(heading),
        *(entry(logged, logged.id in undoable, render) for logged in acts[:ACTS_A_PAGE]),
        row(
            button(_("Back"), ids.open_tables(0)),
            button(_("Newer"), ids.moderation_log(page - 1)) if page else None,
            button(_("Older"), ids.moderation_log(page + 1)) if len(acts) > ACTS_A_PAGE else None,
        ),
    )


def rulings_screen(
    acts: Sequence[LoggedAct], page: int, turn_to: Callable[[int], str], reader_id: int, render: RenderOptions
) -> Screen:
    """Draw the rulings on one match or tournament. A moderator can add a reason that they left out."""
    return panel(
        Colour.QUIET,
        text(f"### {_('Rulings')}"),
        *(
            beside(_describe_act(logged, render), say_why_button(logged.id))
            if logged.act.moderator_id == reader_id and not logged.act.reason
            else text(_describe_act(logged, render))
            for logged in acts[page * ACTS_A_PAGE :][:ACTS_A_PAGE]
        ),
        row(
            button(_("Newer"), turn_to(page - 1)) if page else None,
            button(_("Older"), turn_to(page + 1)) if acts[(page + 1) * ACTS_A_PAGE :] else None,
        ),
    )


def entry(logged: LoggedAct, undoable: bool, render: RenderOptions) -> Component | None:
    wording = _describe_act(logged, render)
    return beside(wording, undo_button(logged.id)) if undoable else text(wording)


def _describe_act(logged: LoggedAct, render: RenderOptions) -> str:
    act = logged.act
    moderator, name = (render.text(each, 32, _("Someone")) for each in (logged.moderator, logged.person))
    deed = _((_UNDONE if act.state is State.UNDO else _DONE)[act.kind]).format(name=name, match=act.match_id)
    return lines(
        f"~~{deed}~~" if act.state is State.UNDONE else f"**{deed}**",
        quoted_reason(act, render) or small(_("No reason is recorded.")),
        small(dotted(moderator, f"<t:{act.at}:R>")),
        small("⚠️ " + _("{name} was playing too").format(name=moderator)) if act.played else "",
        small(_state(logged)),
    )


def undo_button(act_id: int) -> Component:
    return button(pgettext("moderation", "Undo"), ids.ask_why_undo(act_id))


def _state(logged: LoggedAct) -> str:
    act = logged.act
    if act.state is State.OVER:
        return _("Ended {when}").format(when=f"<t:{act.until}:R>")
    return term(act) if act.state is State.IN_FORCE and act.kind in (Kind.BAR, Kind.HIDE) else ""
