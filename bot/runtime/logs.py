"""The log takes our lines at any level and the libraries' from INFO up, and never holds a token."""

import logging
import re

from bot.config import Settings

_OURS = ("bot", "cogs")
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class Redacting(logging.Formatter):
    """This hides tokens, since a library's warning or traceback can quote a request's address or headers."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def start_logging(settings: Settings, token: str) -> None:
    level = logging.getLevelNamesMapping()[settings.log_level]
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    # At DEBUG discord.py logs payloads and aiosqlite logs statements, and both hold hands.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    for package in _OURS:
        logging.getLogger(package).setLevel(level)
