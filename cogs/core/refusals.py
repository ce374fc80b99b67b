"""The errors that turn an interaction down, and their words."""

import logging

from bot.db.database import StorageError
from bot.refusals import Refusal
from bot.text.refusals import UserError, explain_option, explain_refusal, explain_storage
from engine.options import BadOption

log = logging.getLogger(__name__)

REFUSALS = (UserError, Refusal, BadOption, StorageError)


def explain(error: UserError | Refusal | BadOption | StorageError) -> str:
    """Return the words for a refusal. A database error is also logged, so that the operator can fix it."""
    match error:
        case Refusal():
            return explain_refusal(error)
        case BadOption():
            return explain_option(error)
        case StorageError():
            log.error("The database refused an action: %s", error)
            return explain_storage(error)
    return str(error)
