"""A pytest plugin that enlarges the catalogue before the bot is imported. It needs a process of its own."""

from pydantic import create_model

from engine import options

KEYS = [f"dummy_{number:02}" for number in range(40)]
NAMES = [f"Dummy {key[-2:]}, whose name is as long as any can be" for key in KEYS]


def pytest_load_initial_conftests():
    options.Options = create_model("Options", __base__=options.Options, **dict.fromkeys(KEYS, (bool, False)))
    presets = {name: options.Options(**vars(preset)) for name, preset in options.PRESETS.items()}
    options.PRESETS.update(presets | dict.fromkeys(KEYS, presets["president"]))

    from engine.rules import CATALOGUE
    from engine.rules.rule import Group, Rule

    # All in one group, and idle without runs, so that each carries a warning too.
    CATALOGUE.update({key: Rule(key=key, group=Group.SPECIAL_CARDS, needs=(("runs",),)) for key in KEYS})

    from bot.text.decrees import READY_NAMES
    from bot.text.rule_texts import PRESET_TEXTS, RULE_TEXTS, RuleText
    from engine.decrees import READY_DECREES

    for key, name in zip(KEYS, NAMES, strict=True):
        RULE_TEXTS[key] = RuleText(name, "x" * 100)
        PRESET_TEXTS[key] = (name, "x" * 100)
        READY_DECREES[key], READY_NAMES[key] = {key: True}, name
