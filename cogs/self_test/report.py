"""This module holds the self-test's report. It names no token, member, server or channel."""

import platform
from datetime import UTC, datetime
from enum import StrEnum

import discord
from pydantic import BaseModel, Field

from bot import __version__
from cogs.self_test.checks import ABOUT, Check


class Verdict(StrEnum):
    FAILED = "failed"
    PASSED = "passed"
    UNTRIED = "not tried"
    WAITING = "waiting"


class Result(BaseModel):
    verdict: Verdict = Verdict.WAITING
    seen: str = ""
    """This says what Discord did, or why the check was not tried."""


def _versions() -> str:
    libraries = f"discord.py {discord.__version__}, Python {platform.python_version()}"
    return f"President {__version__}, {libraries}, {platform.system()}"


class Report(BaseModel):
    began_at: int
    place: str
    """This is the kind of place in which the test ran, such as "a group DM"."""
    versions: str = Field(default_factory=_versions)
    results: dict[Check, Result] = Field(default_factory=lambda: {check: Result() for check in Check})

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.began_at, UTC):%Y-%m-%d %H:%M} UTC"

    @property
    def summary(self) -> str:
        """Count the verdicts, as in "1 failed, 20 passed"."""
        return ", ".join(f"{len(found)} {verdict}" for verdict in Verdict if (found := self.having(verdict)))

    def having(self, verdict: Verdict) -> list[Check]:
        return [check for check, result in self.results.items() if result.verdict is verdict]

    def judge(self, check: Check, holds: bool, otherwise: str = "") -> None:
        self.results[check] = (
            Result(verdict=Verdict.PASSED) if holds else Result(verdict=Verdict.FAILED, seen=otherwise)
        )

    def leave_out(self, why: str, *checks: Check) -> None:
        """Mark as not tried those of these checks that have no verdict yet."""
        for check in checks:
            if self.results[check].verdict is Verdict.WAITING:
                self.results[check] = Result(verdict=Verdict.UNTRIED, seen=why)

    def as_text(self) -> str:
        lines = [f"Self-test of {self.date}, in {self.place}: {self.summary}", self.versions, ""]
        for verdict in Verdict:
            for check in self.having(verdict):
                about, seen = ABOUT[check], self.results[check].seen
                lines.append(f"{verdict.upper():10}{about.claim}. {seen}".rstrip())
                if verdict is Verdict.FAILED:
                    lines += [f"{'':10}Affects: {about.affects}", f"{'':10}To do: {about.advice}"]
        return "\n".join(lines) + "\n"
