"""`python -m tools.rule_book` rewrites the generated tables of docs/rules.md from the catalogue."""

import json
from collections.abc import Iterator
from pathlib import Path

from bot.text.decrees import option_text
from bot.text.powers import WELL_KNOWN, power_sentence
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import GROUP_NAMES, PRESET_TEXTS, RULE_TEXTS
from engine.options import EFFECTS, PRESETS, Options, Power, valid_values
from engine.rules import CATALOGUE
from engine.rules.rule import Group

BOOK = Path(__file__).parents[1] / "docs" / "rules.md"
MARK = "<!-- From here on, `python -m tools.rule_book` writes this page. -->\n"


def _meaning(key: str) -> str:
    """Explain an option and its named values. List what it takes only if that adds something."""
    text = RULE_TEXTS[key]
    named = [f"`{value}`: {told or label + '.'}" for value, (label, told) in text.values.items()]
    when_off = f"Off: {text.otherwise}" if text.otherwise else ""
    is_plain = valid_values(key) in ("false or true", " or ".join(map(json.dumps, text.values)))
    takes = "" if is_plain else f"It takes {valid_values(key)}."
    return " ".join(filter(None, [text.about, takes, when_off, *named]))


def _lines() -> Iterator[str]:
    plain = Options()
    yield from ("", "| Effect | With a pair of 9s |", "|---|---|")
    yield from (f"| `{each}` | {power_sentence(Power(rank='9', count=2, effect=each))} |" for each in EFFECTS)
    yield from ("", "| Well-known power | What it does |", "|---|---|")
    yield from (f"| {name} | {power_sentence(power)} |" for power, name in WELL_KNOWN.items())
    yield from ("", "## Presets", "", "| Key | Game | How it differs from the defaults |", "|---|---|---|")
    for key, options in PRESETS.items():
        changes = "; ".join(
            option_text(*change, RenderOptions()) for change in options.differences(plain).items()
        )
        yield f"| `{key}` | {PRESET_TEXTS[key][1]} | {changes} |"
    yield from ("", "## Options", "", "The keys and values are those of exported rule sets and of records.")
    yield "An option that lists no values is `true` or `false`."
    for group in Group:
        yield from ("", f"### {GROUP_NAMES[group]}", "", "| Rule | Key | Default | Meaning |")
        yield "|---|---|---|---|"
        for key in (key for key, rule in CATALOGUE.items() if rule.group is group):
            yield f"| {RULE_TEXTS[key].name} | `{key}` | `{json.dumps(plain[key])}` | {_meaning(key)} |"


def up_to_date() -> str:
    written, _, _ = BOOK.read_text(encoding="utf-8").partition(MARK)
    return written + MARK + "\n".join(_lines()) + "\n"


if __name__ == "__main__":
    BOOK.write_text(up_to_date(), encoding="utf-8")
