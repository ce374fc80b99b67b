"""This module mentions a server's roles, and explains why one cannot be used as a prize."""

from bot.boards.prizes import RoleProblem
from bot.text.locales import N_, _

_PROBLEMS = {
    RoleProblem.GONE: N_("That role has been deleted. A manager can choose another in `/president server`."),
    RoleProblem.EVERYONE: N_("Everyone has that role. Choose another."),
    RoleProblem.MANAGED: N_("{role} belongs to an app or to Discord. Choose another."),
    RoleProblem.ABOVE_BOT: N_(
        "I cannot give {role}, because it is not below my own role. Drag mine above it in Server Settings."
    ),
    RoleProblem.NO_PERMISSION: N_(
        "I need **Manage Roles** to give {role}. A manager can [grant it]({link})."
    ),
    RoleProblem.MEMBER_LEFT: N_("The champion has left the server, so they do not get {role}."),
    RoleProblem.REFUSED: N_("Discord would not let me hand over {role}. I will try again within the hour."),
    RoleProblem.NO_ANSWER: N_("Discord did not answer about {role}. I will try again within the hour."),
}


def role_mention(role_id: int) -> str:
    return f"<@&{role_id}>"


def explain_role(problem: RoleProblem, role_id: int, link: str) -> str:
    return _(_PROBLEMS[problem]).format(role=role_mention(role_id), link=link)
