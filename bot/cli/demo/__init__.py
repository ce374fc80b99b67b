"""This package is the `president demo` command, which runs the bot on a simulated Discord in a browser."""

import sys
from typing import Annotated

import typer

from bot.cli.common import fail, settings_or_fail, whole_number

_port = whole_number(1, 65535)


def demo(
    port: Annotated[int | None, typer.Option(parser=_port, help="The local port to serve on.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    history: Annotated[bool, typer.Option(help="Start with a few weeks of simulated matches.")] = True,
) -> None:
    """Play in a browser, on a simulated Discord. Needs no token."""
    try:
        from bot.cli.demo.server import run_demo
    except ImportError:
        fail(f'The demo needs the `demo` extra. Run: {sys.executable} -m pip install "president-bot[demo]"')
    run_demo(port, browser, history, settings_or_fail().computer_delay)
