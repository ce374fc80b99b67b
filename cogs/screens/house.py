"""The managers' screens: the house decrees, and the server's other settings."""

from collections.abc import Iterable, Sequence

from bot.storage.house import HOUSE_RULES, RuleSet, ServerSettings
from bot.storage.servers import Change
from cogs import rule_sets
from cogs.locales import _, languages
from cogs.screens.editor import Draft, group_menu
from cogs.screens.kit import (
    MOST_OPTIONS,
    Colour,
    Component,
    Option,
    Screen,
    Style,
    beside,
    button,
    channel_select,
    panel,
    press_id,
    row,
    select,
    switch,
    text,
)
from cogs.screens.lobby import pace_menu
from cogs.words.changes import (
    THREAD_CHOICES,
    change_text,
    channel_list,
    damage_warning,
    rule_set_title,
    table_language,
)
from cogs.words.decrees import settings as settings_text
from cogs.words.look import Look
from cogs.words.phrases import dotted, lines, small
from cogs.words.rule_texts import RULE_TEXTS
from cogs.words.rules import CHANGED, idle_warning, rules_title
from engine.decrees import DECREEABLE
from engine.options import PRESETS
from engine.rules import CATALOGUE

CHANGES_A_PAGE = 6
_LONGEST_CHANGE = 500


def draft_summary(draft: Draft, preset: str, look: Look) -> str:
    """How the options differ from their preset, and which of them cannot act."""
    changes, name = draft.options.differences(draft.usual), rules_title(preset, "", look)
    told = _("Based on {preset}, with these changes:") if changes else _("{preset}, with no changes.")
    warnings = [
        _("{rule}: {sentence}").format(rule=_(RULE_TEXTS[key].name), sentence=warning)
        for key in CATALOGUE
        if (warning := idle_warning(key, draft.options, draft.usual))
    ]
    changed = f"{CHANGED} {settings_text(changes, look)}" if changes else ""
    return lines(told.format(preset=name), changed, *map(small, warnings))


def editor_home(settings: ServerSettings, rule_set: RuleSet, look: Look) -> Screen:
    draft = Draft(str(rule_set.id), rule_set.options, PRESETS[rule_set.preset])
    is_default, is_named = rule_set.id == settings.default.id, rule_set.id != HOUSE_RULES
    title = dotted(rule_set_title(rule_set, look), _("the default") if is_default else "")
    others = [
        Option(look.label(other.name), str(other.id)) for other in settings.named if other.id != rule_set.id
    ]
    return panel(
        Colour.FELT,
        text(lines(f"### {title}", damage_warning(settings), draft_summary(draft, rule_set.preset, look))),
        text(
            small(
                _("Changes are saved as you make them. Running matches keep the rules that they began with.")
            )
        ),
        select(press_id("pick_preset", rule_set.id), _("Start from a preset"), rule_sets.presets()),
        group_menu(draft, _("Change options")),
        select(press_id("open_rule_set"), _("Open a saved rule set"), others) if others else None,
        row(
            None
            if is_default
            else button(_("Make default"), press_id("make_default", rule_set.id), Style.BLUE),
            button(_("Save as…"), press_id("ask_name", rule_set.id)),
            button(_("Export"), press_id("export", rule_set.id)),
            button(_("Import"), press_id("ask_file")),
            button(_("Delete"), press_id("delete_rule_set", rule_set.id), Style.RED) if is_named else None,
        ),
        row(
            button(_("House rules"), press_id("edit_home", HOUSE_RULES)) if is_named else None,
            button(_("Decree rights"), press_id("rights")),
            button(_("Changes and undo"), press_id("changes", 0)),
            button(_("Read the rules"), press_id("house_page", rule_set.id, 0)),
        ),
    )


def _back(origin: int) -> Component:
    return button(_("Back"), press_id("back_to_rule_set", origin))


def origin_of(custom_ids: Iterable[str]) -> int | None:
    """The rule set that one of these screens is about, or was opened from."""
    presses = (custom_id.partition(":") for custom_id in custom_ids)
    return next(
        (int(rest) for action, _colon, rest in presses if action in ("pick_preset", "back_to_rule_set")), None
    )


def delete_screen(settings: ServerSettings, rule_set: RuleSet, look: Look) -> Screen:
    told = _("Delete **{name}**?").format(name=rule_set_title(rule_set, look))
    default = _("The house rules become the default.") if rule_set.id == settings.default.id else ""
    confirm = button(_("Delete"), press_id("confirm_delete", rule_set.id), Style.RED)
    return panel(Colour.FELT, text(lines(told, default)), row(confirm, _back(rule_set.id)))


def reset_screen(origin: int) -> Screen:
    told = _("Reset the house rules, the default and the decree rights? Saved rule sets stay.")
    confirm = button(_("Reset"), press_id("confirm_reset"), Style.RED)
    return panel(Colour.FELT, text(told), row(confirm, _back(origin)))


def rights_screen(settings: ServerSettings, origin: int) -> Screen:
    options = [
        Option(_(RULE_TEXTS[key].name), key, _(RULE_TEXTS[key].about), key not in settings.rights.forbidden)
        for key in DECREEABLE
    ]
    halves = options[: len(options) // 2], options[len(options) // 2 :]
    placeholders = _("Cards, wilds and locks"), _("Special ranks, passing and going out")
    proclamations = lines(
        f"**{_('Proclamations')}**", small(_("One line of a President's own, shown for a round."))
    )
    hosts = lines(f"**{_('Hosts may edit rules')}**", small(_("For their own table only, in its lobby.")))
    return panel(
        Colour.FELT,
        text(
            lines(
                f"### {_('Decree rights')}", _("A round's winner may change the ticked rules for one round.")
            )
        ),
        *(
            select(press_id("pick_rights", index), placeholder, half, least=0, most=MOST_OPTIONS)
            for index, (placeholder, half) in enumerate(zip(placeholders, halves, strict=True))
        ),
        beside(proclamations, switch("allow_proclamations", settings.rights.proclamations)),
        beside(hosts, switch("let_hosts_edit", settings.hosts_may_edit)),
        row(_back(origin)),
    )


def _cut(told: str) -> str:
    return told[:_LONGEST_CHANGE] + "…" * (len(told) > _LONGEST_CHANGE)


def changes_screen(
    changes: Sequence[Change], page: int, undoable: int | None, origin: int, look: Look
) -> Screen:
    """`changes` holds one more than a page, if there are more."""
    told = [
        lines(
            small(
                dotted(
                    look.text(change.name, 32, _("Someone")), f"<t:{change.at}:R>", _("undo") * change.is_undo
                )
            ),
            _cut(change_text(change, look)),
        )
        for change in changes[:CHANGES_A_PAGE]
    ]
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Who changed what')}", *told or [_("Nothing has been changed yet.")])),
        row(
            _back(origin),
            button(_("Older"), press_id("changes", page + 1)) if len(changes) > CHANGES_A_PAGE else None,
            button(_("Undo the last change"), press_id("undo", undoable), Style.BLUE) if undoable else None,
            button(_("Reset"), press_id("reset"), Style.RED),
        ),
    )


def season_screen(season: int) -> Screen:
    told = _(
        "End season {number}? Its podium is announced here and its boards are kept. The next starts fresh."
    )
    confirm = button(_("End the season"), press_id("end_season", season), Style.RED)
    return panel(
        Colour.GOLD, text(told.format(number=season)), row(confirm, button(_("Back"), press_id("server")))
    )


def server_screen(settings: ServerSettings, season: int) -> Screen:
    threads = [Option(_(label), key, chosen=key == settings.threads) for key, label in THREAD_CHOICES.items()]
    where = _("Tables may open in {channels}.").format(channels=channel_list(settings.channels))
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Server settings')}", damage_warning(settings), where)),
        channel_select(press_id("pick_channels"), _("Channels for tables"), settings.channels),
        select(press_id("pick_threads"), _("Threads"), threads),
        pace_menu(press_id("pick_turn_time"), settings.turn_seconds),
        select(
            press_id("pick_language"),
            _("Language"),
            [
                Option(table_language(code), code or "auto", chosen=code == settings.language)
                for code in ("", *languages())
            ],
        ),
        beside(
            lines(f"**{_('Hints')}**", small(_("A player may ask for a suggested move."))),
            switch("allow_hints", settings.hints),
        ),
        row(button(_("End season {number}…").format(number=season), press_id("ask_to_end_season", season))),
        text(small(_("The rules themselves are in `/president decrees`."))),
    )
