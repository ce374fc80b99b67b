"""Which moves of a finished round are its player's own to answer for."""

from bot.model.history import PlayedRound
from bot.tables.states import Source
from engine.coach.decisions import Decision, decisions
from engine.records import Record


def sources(played: PlayedRound) -> dict[int, Source]:
    """Who made each move of the seat, by its index in the record. One that does not say is the player's."""
    noted = played.record.get("sources", [])
    return {
        index: Source(noted[index]) if index < len(noted) else Source.PLAYER
        for index, move in enumerate(played.record["moves"])
        if move.startswith(f"{played.seat} ")
    }


def own_decisions(played: PlayedRound) -> list[Decision]:
    """Raises `RefusedMove` if a rule has been corrected since."""
    made_by, round_ = sources(played), Record.model_validate(played.record).round()
    return [each for each in decisions(round_, played.seat) if made_by[each.after] is Source.PLAYER]
