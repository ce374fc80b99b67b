"""The errors that turn an interaction down, and their words."""

import logging

from bot.storage.database import StorageError
from bot.tables.refusals import Refusal
from bot.text.option_refusals import explain_option
from bot.text.refusals import UserError, explain_refusal, explain_storage
from bot.text.tournaments import explain_objection
from bot.tournaments.refusals import TournamentRefusal
from engine.options import BadOption

log = logging.getLogger(__name__)

REFUSALS = (UserError, Refusal, TournamentRefusal, BadOption, StorageError)


def explain(error: UserError | Refusal | TournamentRefusal | BadOption | StorageError) -> str:
    """What to tell the user. The database's refusals are logged too, for the operator to mend."""
    match error:
        case Refusal():
            return explain_refusal(error)
        case TournamentRefusal():
            return explain_objection(error)
        case BadOption():
            return explain_option(error)
        case StorageError():
            log.error("The database refused an action: %s", error)
            return explain_storage(error)
    return str(error)
