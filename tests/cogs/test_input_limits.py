"""Every command option and form field has a limit, which holds even if a client ignores it."""

import pytest
from discord import app_commands

from cogs.core.cog import BaseCog, slash
from cogs.core.extensions import command_group
from tests import inputs
from tests.inputs import AUTOCOMPLETE, Form, send_form, send_option, texts


async def answer(member, result):
    await member.club.settle()
    return member._answer(result)


BEYOND_A_LIMIT = ("require_within_limits",)


def stored(club):
    return [club.query(f"SELECT * FROM {name}") for name in ("matches", "servers", "tournaments")]


async def test_every_option_at_discords_largest_size_is_refused_with_its_limit(club):
    boss = await inputs.wild_table(club)
    found, before = inputs.options(club), stored(club)
    assert {"play cards", "start rules", "practice level", "start minutes"} <= {each.name for each in found}
    for option in found:
        declared = option.declared
        limit = (
            option.within()[0]
            if declared.get("choices")
            else declared.get("max_length") or declared["max_value"]
        )
        for value in option.beyond():
            refusal = await answer(boss, send_option(boss, option, value))
            assert f"`{declared['name']}`" in refusal, option.name
            assert str(limit) in refusal, option.name
    assert stored(club) == before


async def test_every_option_at_its_own_limit_is_answered(club):
    boss = await inputs.wild_table(club)
    for option in inputs.options(club):
        for value in option.within():
            told = await answer(boss, send_option(boss, option, value))
            assert told.refusal not in BEYOND_A_LIMIT, option.name


async def test_every_autocomplete_answers_at_any_size(club):
    boss = await inputs.wild_table(club)
    completed = [option for option in inputs.options(club) if option.declared.get("autocomplete")]
    assert len(completed) >= 4
    for option in completed:
        for value in (*option.within(), *option.beyond()):
            result = send_option(boss, option, value, AUTOCOMPLETE)
            await club.settle()
            assert result.autocomplete_choices == [], option.name


async def test_long_start_time_freezes_the_bot(club, snapshot):
    olga = club.member("Olga", manage_events=True)
    (starts,) = (option for option in inputs.options(club) if option.name == "tournament starts")
    refusal = await answer(olga, send_option(olga, starts, "9" * 6000))
    assert refusal.shows("`starts`", 100)
    assert refusal == snapshot
    assert club.query("SELECT * FROM tournaments") == []


async def test_any_form_at_discords_largest_size_is_refused_before_its_handler(club):
    boss, names = club.member("Boss", administrator=True), inputs.every_id()
    assert {"save_as", "proclaim", "import_file"} <= set(names)
    for name in names:
        for field in ({}, {"id": 10**6}):
            refusal = await answer(boss, send_form(boss, Form(name, field), "9" * inputs.LONGEST_FIELD))
            assert refusal.refusal == "require_within_limits", name


async def test_each_field_is_answered_at_its_own_limit_and_refused_beyond_it(club):
    boss, forms = await inputs.opened_forms(club)
    for form in forms:
        longest, before = form.field["max_length"], stored(club)
        for typed in ("9" * (longest + 1), *texts(inputs.LONGEST_FIELD)):
            assert (await answer(boss, send_form(boss, form, typed))).refusal in BEYOND_A_LIMIT
            assert boss.hand.shows(longest)
        assert stored(club) == before
        for typed in texts(longest):
            told = await answer(boss, send_form(boss, form, typed))
            assert told.refusal not in BEYOND_A_LIMIT, form.custom_id


async def test_a_new_option_cannot_lack_a_limit(club):
    class Words(BaseCog):
        @slash("say", "Say something")
        async def say(self, ctx, words: str, more: str | None = None): ...

    class Numbers(BaseCog):
        @slash("count", "Count to a number")
        async def count(self, ctx, upto: app_commands.Range[int, 1]): ...

    (say,) = command_group(club.env.bot, [Words]).commands
    assert [(option.max_value, option.required) for option in say.parameters] == [(100, True), (100, False)]
    with pytest.raises(TypeError, match="upto"):
        command_group(club.env.bot, [Numbers])
