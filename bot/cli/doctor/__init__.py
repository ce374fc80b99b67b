"""This package is the `president doctor` command, which checks an installation."""

import typer


def doctor() -> None:
    """Check the settings, the database and the application, and print the invite link. Changes nothing."""
    from bot.cli.doctor.checks import findings
    from bot.config import read_settings

    failed = False
    for finding in findings(read_settings()):
        typer.echo(finding)
        failed |= finding.verdict == "FAIL"
    raise typer.Exit(int(failed))
