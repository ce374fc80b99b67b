"""What a screen may know of a table: everything but the cards, or that and one player's own."""

from dataclasses import dataclass, field, replace

from bot.model.results import Awards
from bot.tables import turns
from bot.tables.table import Player, Table
from engine.views import PublicView, SeatView, public_view, seat_view


@dataclass(frozen=True, slots=True)
class TableView:
    table: Table
    """The table without its round."""
    round: PublicView | None
    awaited: tuple[Player, ...]
    deadline: int | None
    """When the wait ends, in Unix time, if players should see it."""
    awards: Awards
    """What the last result earned."""
    worded: dict[object, tuple[str, str]] = field(default_factory=dict, compare=False)
    """Room for the text that every hand at the table shares, so that a move is put into words once."""


@dataclass(frozen=True, slots=True)
class HandView:
    public: TableView
    player: Player
    seat: SeatView | None
    """None in the lobby, and for a newcomer until the next deal."""


def table_view(table: Table, deadline: int | None, awards: Awards) -> TableView:
    round_ = public_view(table.round) if table.round else None
    return TableView(replace(table, round=None), round_, tuple(turns.awaited(table)), deadline, awards)


def hand_view(table: Table, public: TableView, player: Player) -> HandView:
    seat = table.seat_of(player)
    own = seat_view(table.round, seat, public.round) if table.round and seat is not None else None
    return HandView(public, player, own)
