"""This module leads a host through the set-up. It changes nothing until the last question is answered."""

import asyncio
import os
from typing import NamedTuple

import discord
import typer

from bot.cli.common import fail
from bot.cli.network import UNREACHABLE, network_fault
from bot.cli.setup.application import Application, Change, apply, fetch, user_install_change, wanted_changes
from bot.cli.setup.token import UNCHANGED, ask_for_token, given_token
from bot.config import VARIABLES, Settings
from bot.env_file import ENV_FILE, keep_env_file_private, save_in_env_file
from bot.runtime.client import PORTAL, invite_link, user_install_link

_TOKEN = VARIABLES["token"]


class Answers(NamedTuple):
    """These are the answers that flags have given, and whether the rest may be asked."""

    asks: bool
    token_stdin: bool = False
    yes: bool = False
    user_install: bool | None = None


def set_up(settings: Settings, answers: Answers) -> Application:
    """Get a token, save it and set its application up. Return the application as it is afterwards."""
    try:
        if answers.asks and not (answers.yes and settings.token):
            token, application = ask_for_token(settings)
        else:
            token, application = given_token(settings, from_stdin=answers.token_stdin)
        typer.echo(f"Discord accepts the token, for {application.info.name}.")
        changes = _agreed_changes(application, answers)
    except (typer.Abort, KeyboardInterrupt):
        typer.echo(f"\nStopped. {UNCHANGED}", err=True)
        raise typer.Exit(130) from None
    typer.echo()
    _save(settings, token, given_anew=answers.token_stdin)
    if changes:
        application = _change(settings, token, application, changes)
    _name_what_needs_the_portal(application)
    return application


def print_next_steps(application: Application) -> None:
    typer.echo(f"\nInvite the bot to a server: {invite_link(application.info.id)}")
    if application.user_install:
        typer.echo(f"Add it to your own account: {user_install_link(application.info.id)}")
    typer.echo("Then start or restart it with `make run` (or `president run`), and type /president start.")


def _agreed_changes(application: Application, answers: Answers) -> list[Change]:
    asks = answers.asks and not answers.yes
    if changes := list(wanted_changes(application)):
        typer.echo(f"\nOn Discord, setup {'will' if answers.yes else 'can'}:")
        typer.echo("\n".join(f"  - {change.words}" for change in changes))
        if not (answers.yes or (asks and typer.confirm("Go ahead?", default=True))):
            typer.echo("That is left as it is. `president setup --yes` does it.")
            changes = []
    on = answers.user_install
    if on is None and asks:
        typer.echo(
            "\nWith User Install, people can add the app to their own account, and play in DMs and in any "
            "server.\nThat can bring players from outside your servers."
        )
        question = "Keep User Install on?" if application.user_install else "Switch User Install on?"
        on = typer.confirm(question, default=application.user_install)
    if on is not None and on != application.user_install:
        changes.append(user_install_change(application.info, on, changes))
    return changes


def _save(settings: Settings, token: str, *, given_anew: bool) -> None:
    """Save a new token. One that came from the environment stays there, and is not copied to a file."""
    is_new = settings.token is None or token != settings.token.get_secret_value()
    if not (is_new or given_anew):
        _close_env_file()
        return
    try:
        save_in_env_file(_TOKEN, token)
    except OSError as error:
        fail(f"Cannot write {ENV_FILE.absolute()}: {error.strerror}.\n{UNCHANGED}")
    typer.echo(f"The token is saved in {ENV_FILE.absolute()}, which only you can read.")
    if is_new and os.environ.get(_TOKEN, "").strip():
        typer.echo(
            f"The environment has another {_TOKEN}, which wins over the file. Remove that one.", err=True
        )


def _close_env_file() -> None:
    path = ENV_FILE.absolute()
    try:
        if keep_env_file_private():
            typer.echo(f"Other users could read {path}. Now only you can.")
    except OSError as error:
        typer.echo(f"Other users can read {path}, and that cannot be changed: {error.strerror}.", err=True)


def _change(settings: Settings, token: str, before: Application, changes: list[Change]) -> Application:
    page = f"{PORTAL}/{before.info.id}"
    try:
        asyncio.run(apply(settings, token, changes))
        after = asyncio.run(fetch(settings, token))
    except discord.HTTPException as error:
        fail(
            f"Discord refused a change (HTTP {error.status}, code {error.code}): {error.text[:300]}\n"
            f"Run `president setup` again, or make the changes at {page}. The bot can start meanwhile."
        )
    except UNREACHABLE as error:
        cause, cure = network_fault(error, settings)
        fail(f"Could not change the application: {cause}.\n{cure} Then run `president setup` again.")
    # What Discord now holds is the proof, since it ignores a field that it does not take.
    asked = {change.words for change in changes}
    still_wanted = [*wanted_changes(after), user_install_change(after.info, not after.user_install, [])]
    if ignored := [change.words for change in still_wanted if change.words in asked]:
        typer.echo(f"Discord did not take every change. At {page}, {', and '.join(ignored)}.", err=True)
    else:
        typer.echo(f"The application is set up, with User Install {'on' if after.user_install else 'off'}.")
    return after


def _name_what_needs_the_portal(application: Application) -> None:
    if application.info.bot_require_code_grant:
        page = f"{PORTAL}/{application.info.id}/bot"
        typer.echo(f"The invite link will not work until you turn off Requires OAuth2 Code Grant at {page}.")
