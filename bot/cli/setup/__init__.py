"""This package is the `president setup` command, which saves a token and sets the application up."""

from typing import Annotated

import typer

from bot.cli.common import fail, on_a_terminal, reading_or_fail


def setup(
    context: typer.Context,
    token_stdin: Annotated[
        bool, typer.Option("--token-stdin", help="Read the token from standard input, and ask nothing.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Set the application up, and ask for nothing but a token.")
    ] = False,
    user_install: Annotated[
        bool | None,
        typer.Option(
            "--user-install/--no-user-install",
            help="Whether people may add the app to their own account, to play in DMs and in any server.",
            show_default="as it is",
        ),
    ] = None,
) -> None:
    """Check and save a token, set its application up, and print the invite link. Safe to run again."""
    if context.args:
        fail(
            "Setup takes no token on the command line, where other users and the shell's history can see it. "
            "Run it alone and paste the token when it asks, or use --token-stdin."
        )
    reading = reading_or_fail(but_for_the_token=True)

    from bot.cli.setup.steps import Answers, print_next_steps, set_up

    asks = on_a_terminal() and not token_stdin
    print_next_steps(set_up(reading.usable, Answers(asks, token_stdin, yes, user_install)))
