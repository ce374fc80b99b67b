"""A user's own data as files that Discord will take."""

import json

from bot.storage.personal_data import PersonalData
from cogs.core.components import Upload

_NAME = "president-my-data"


def data_files(data: PersonalData, largest: int) -> list[Upload]:
    """One file if it fits in `largest` bytes. Otherwise several, each of them whole JSON."""
    parts = _parts(data, largest)
    if len(parts) == 1:
        return [Upload(f"{_NAME}.json", parts[0])]
    return [Upload(f"{_NAME}-{number}-of-{len(parts)}.json", part) for number, part in enumerate(parts, 1)]


def _parts(data: PersonalData, largest: int) -> list[bytes]:
    content = (json.dumps(data, ensure_ascii=False, indent=2) + "\n").encode()
    if len(content) <= largest or all(len(items) <= 1 for items in data.values()):
        return [content]
    first = {name: items[: (len(items) + 1) // 2] for name, items in data.items()}
    second = {name: items[len(first[name]) :] for name, items in data.items()}
    return _parts(first, largest) + _parts(second, largest)
