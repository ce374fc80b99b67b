"""This module gets a token that Discord accepts, from the settings, a terminal or a pipe."""

import asyncio
import re
import sys

import discord
import typer
from pydantic import ValidationError

from bot.cli.common import fail
from bot.cli.network import UNREACHABLE, network_fault
from bot.cli.setup.application import Application, fetch
from bot.config import Settings
from bot.runtime.client import PORTAL
from bot.text_files import HOW_TO_SAVE, decoded

WHERE_TO_GET_ONE = f"""\
To get a token:
  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token and copy the token."""
UNCHANGED = "Nothing was changed."
_MOST_BYTES = 1024
_NEIGHBOURS = {r"\d{17,20}": "Application ID", r"[0-9a-f]{64}": "Public Key", r"[\w-]{32}": "Client Secret"}
"""The portal offers to copy these too, and they are easily taken for the token."""


class _Refused(Exception):
    """Its message says what is wrong with a token, and never quotes it."""


def ask_for_token(settings: Settings) -> tuple[str, Application]:
    """Ask until Discord accepts a token.

    An empty answer keeps the token in the settings if that works, and otherwise stops the set-up.
    """
    kept = None
    if settings.token:
        try:
            kept = _checked(settings, settings.token.get_secret_value(), asks=True)
        except _Refused:
            typer.echo("Discord refuses the token that is set now.\n")
    if kept:
        typer.echo(f"The token that is set now works, for {kept[1].info.name}.")
    else:
        typer.echo(f"{WHERE_TO_GET_ONE}\nTo leave, press Enter alone or Ctrl+C.\n")
    question = "Press Enter to keep it, or paste another" if kept else "Paste the token and press Enter"
    while True:
        pasted = typer.prompt(f"{question} (it stays hidden)", "", hide_input=True, show_default=False)
        if pasted.strip():
            try:
                return _checked(settings, pasted, asks=True)
            except _Refused as refusal:
                typer.echo(refusal)
        elif kept:
            return kept
        else:
            raise typer.Abort


def given_token(settings: Settings, *, from_stdin: bool) -> tuple[str, Application]:
    """Check the token on standard input or in the settings, and exit if it does not work."""
    if from_stdin:
        given = _piped()
    elif settings.token:
        given = settings.token.get_secret_value()
    else:
        how = (
            "Then run `president setup` on a terminal, or pipe the token to `president setup --token-stdin`."
        )
        fail(f"DISCORD_TOKEN is not set, and there is no terminal to ask on.\n\n{WHERE_TO_GET_ONE}\n{how}")
    try:
        return _checked(settings, given, asks=False)
    except _Refused as refusal:
        fail(f"{refusal}\n{UNCHANGED}")


def _piped() -> str:
    if sys.stdin.isatty():
        fail(
            "--token-stdin is for a pipe or a file. Leave it out, and the token stays hidden as you paste it."
        )
    try:
        return decoded(sys.stdin.buffer.read(_MOST_BYTES))
    except UnicodeError:
        fail(f"Cannot read the token: {HOW_TO_SAVE}.\n{UNCHANGED}")


def _checked(settings: Settings, given: str, *, asks: bool) -> tuple[str, Application]:
    token = _bare(given)
    while True:
        try:
            return token, asyncio.run(fetch(settings, token))
        except discord.LoginFailure:
            raise _Refused(_why_refused(token)) from None
        except UNREACHABLE as error:
            cause, cure = network_fault(error, settings)
            typer.echo(f"Could not check the token with Discord: {cause}.\n{cure}", err=True)
        # The portal shows a token only once, so it is worth holding on to while the network is mended.
        if not (asks and typer.confirm("Try again?", default=True)):
            fail(UNCHANGED)


def _bare(given: str) -> str:
    """Return the token alone, from whatever a `.env` file could hold of it."""
    try:
        token = Settings(token=given.strip().removeprefix("DISCORD_TOKEN=")).token
    except ValidationError:
        raise _Refused("That is not a token, which is one word of letters, digits and two dots.") from None
    assert token is not None
    return token.get_secret_value()


def _why_refused(token: str) -> str:
    found = next((name for form, name in _NEIGHBOURS.items() if re.fullmatch(form, token)), None)
    cause = f"That looks like the {found}, and not the token." if found else "Discord refuses that token."
    return f"{cause} On the application's Bot page, press Reset Token and copy the new one."
