"""This module checks what the bot does through an interaction's token, which works in any kind of place."""

import asyncio
from collections.abc import Callable, Iterable

import discord

from bot.text.render_options import RenderOptions
from cogs.art.drawing_thread import drawn
from cogs.art.podium_art import Figure, draw_podium
from cogs.core import payloads
from cogs.core.components import Colour, Screen, Upload, note, pages, panel, picture
from cogs.core.errors import REQUEST_ERRORS, REQUEST_SECONDS, Failure, failure_of
from cogs.core.samples import Samples
from cogs.core.tokens import PrivateHandle, PublicHandle, Token
from cogs.self_test.checks import Check
from cogs.self_test.probe import is_passing_fault, mentions, refusal, texts, trying
from cogs.self_test.report import Report, Result, Verdict
from cogs.self_test.screens import as_sample, disabled, public_press_screen

_CAME_OUT_PUBLIC = "Discord showed it to everyone."


def _handle(token: Token, message: discord.Message) -> PrivateHandle | PublicHandle:
    return token.private(message.id) if message.flags.ephemeral else token.public(message.id)


async def _private_follow_up(report: Report, check: Check, token: Token) -> PrivateHandle | None:
    """Send a private follow-up and judge its flags. Return it only if it is private."""
    async with trying(report, check):
        message = await token.follow_up(note("Self-test: only you should see this."), private=True)
        report.judge(check, message.flags.ephemeral, _CAME_OUT_PUBLIC)
        if message.flags.ephemeral:
            return token.private(message.id)
        token.privacy.broken = True
        await token.public(message.id).discard()
    return None


async def try_screens(
    report: Report, home: PrivateHandle, offers: Iterable[Callable[[], Samples]], render: RenderOptions
) -> None:
    """Show each sample and a picture in one private follow-up, or else in `home`, and delete it.

    They are edits of one message, so discord.py keeps to Discord's pace and no follow-ups are used up.
    """
    own = await _private_follow_up(report, Check.PRIVATE_FOLLOW_UP, home.token)
    try:
        screens = await asyncio.to_thread(_drawn, offers, render)
        await _show_each(report, own or home, screens)
        if own and home.token.can_attach:
            figures = [Figure(name) for name in ("Ann", "Ben", "Cy")]
            upload = Upload("podium.png", await drawn(draw_podium, figures, Figure("Dee")))
            async with trying(report, Check.UPLOAD):
                await own.edit(panel(Colour.GOLD, picture(upload), upload=upload))
    finally:
        if own:
            async with trying(report, Check.TOKEN_DELETE):
                await own.delete()


def _drawn(offers: Iterable[Callable[[], Samples]], render: RenderOptions) -> dict[str, Screen]:
    screens = {name: as_sample(draw(render)) for offer in offers for name, draw in offer().items()}
    others = [*render.icons.values(), *(face.emoji for face in render.faces.values())]
    for number, page in enumerate(pages(others) if others else [], 1):
        screens[f"icons {number}"] = note(page.replace("\n", ""))
    return screens


async def _show_each(report: Report, canvas: PrivateHandle, screens: dict[str, Screen]) -> None:
    refused: dict[str, str] = {}
    async with trying(report, Check.SCREENS, seconds=None):
        for name, screen in screens.items():
            try:
                async with asyncio.timeout(REQUEST_SECONDS):
                    await canvas.edit(screen)
            except discord.HTTPException as error:
                if failure_of(error) is not Failure.REJECTED:
                    raise
                refused[name] = refusal(error)
        report.results[Check.SCREENS] = Result(verdict=Verdict.PASSED, seen=f"There were {len(screens)}.")
    if refused:
        report.judge(Check.SCREENS, False, " ".join(f"{name}: {why}" for name, why in refused.items()))


async def try_emojis(report: Report, token: Token, render: RenderOptions) -> None:
    """Send the cards as a follow-up. It comes after many edits, so it also shows whether those counted."""
    cards = list(render.emojis.values())
    async with trying(report, Check.EMOJIS):
        try:
            message = await token.follow_up(note("".join(cards) or "Self-test"), private=True)
        except REQUEST_ERRORS as error:
            if failure_of(error) in (Failure.NO_FOLLOW_UPS, Failure.FOLLOW_UPS_LIMITED):
                report.judge(Check.FREE_EDITS, False, refusal(error))
                report.leave_out("Discord took no more follow-ups.", Check.EMOJIS)
                return
            if not is_passing_fault(error):
                report.judge(Check.FREE_EDITS, True)
            raise
        report.judge(Check.FREE_EDITS, True)
        await _handle(token, message).discard()
        # Discord takes a message with an emoji that the bot may not use, and leaves only the emoji's name.
        kept = texts(message.components)
        if not (cards and render.icons and render.faces):
            report.judge(Check.EMOJIS, False, "They are not all uploaded yet.")
        else:
            report.judge(Check.EMOJIS, all(card in kept for card in cards), "Discord left some out.")


async def post_button(report: Report, token: Token) -> PublicHandle | None:
    """Post a public follow-up that mentions the owner and has a button. Return it if it is public."""
    async with trying(report, Check.PUBLIC_FOLLOW_UP):
        screen, notified = public_press_screen(token.user_id), payloads.notifying([token.user_id])
        message = await token.follow_up(screen, notified, private=False)
        if message.flags.ephemeral:
            report.judge(Check.PUBLIC_FOLLOW_UP, False, "Discord showed it to you alone.")
            await token.private(message.id).discard()
            return None
        report.judge(Check.FOLLOW_UP_MENTION, mentions(message, token.user_id), "It mentioned nobody.")
        _judge_source(report, message)
        return token.public(message.id)
    return None


def _judge_source(report: Report, public: discord.Message) -> None:
    source = public.reference.resolved if public.reference else None
    quotes = isinstance(source, discord.Message) and bool(source.content or source.components)
    report.judge(Check.HIDES_SOURCE, not quotes, "The public post came with a copy of the private message.")


async def try_press(report: Report, pressed: PublicHandle) -> bool:
    """Use the token of a press on a public message as a table does. Return whether the message is gone."""
    own = await _private_follow_up(report, Check.PRIVATE_AFTER_PRESS, pressed.token)
    async with trying(report, Check.PRESSED_EDIT):
        await pressed.edit(disabled(public_press_screen(pressed.token.user_id)))
    async with trying(report, Check.PRESSED_DELETE):
        await pressed.delete()
    is_gone = report.results[Check.PRESSED_DELETE].verdict is Verdict.PASSED
    if own and is_gone:
        async with trying(report, Check.TOKEN_OUTLIVES):
            await own.edit(note("Self-test: edited."))
    if own:
        await own.discard()
    return is_gone
