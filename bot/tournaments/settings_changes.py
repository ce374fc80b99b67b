"""What a server's settings do to a tournament that has yet to begin."""

from dataclasses import replace

from bot.model.server_settings import ServerSettings
from bot.tournaments.tournament import Plan


def allows_tournament(settings: ServerSettings, channel_id: int) -> bool:
    return settings.threads != "never" and (not settings.channels or channel_id in settings.channels)


def following(plan: Plan, settings: ServerSettings) -> Plan:
    """The plan under the settings as they now stand. It keeps the rules of a deleted rule set."""
    plan = replace(
        plan,
        language=settings.speaks or plan.language,
        ping_role_id=(plan.ping_role_id and settings.ping_role) or None,
        allowed=allows_tournament(settings, plan.channel_id),
    )
    if plan.rule_set_id is None:
        return plan
    if rules := settings.localised(plan.language).find(plan.rule_set_id):
        return replace(plan, preset=rules.preset, rules_name=rules.name, options=rules.options)
    return replace(plan, rules_name="", rule_set_id=None)
