"""The two things in a table that are saved in another form than they are held."""

from typing import Annotated, Any, TypeAlias

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from bot.storage.people import Person
from engine.records import Record, RefusedMove, record_of
from engine.round import Round


def _person(person_id: int, info: ValidationInfo) -> Person:
    people: dict[int, Person] = info.context or {}
    return people[person_id]


def _round(record: dict[str, Any] | None) -> Round | None:
    try:
        return None if record is None else Record.model_validate(record).round()
    except RefusedMove:
        # A rule was corrected since the move was made. The table deals that round again.
        return None


SavedPerson: TypeAlias = Annotated[Person, PlainValidator(_person), PlainSerializer(lambda person: person.id)]
SavedRound: TypeAlias = Annotated[
    Round | None, PlainValidator(_round), PlainSerializer(lambda round_: round_ and record_of(round_))
]
