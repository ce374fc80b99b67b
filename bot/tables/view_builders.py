"""This module builds the views of a table that screens draw.

Each is built from what its reader may know, and never by deleting secrets.
"""

from bot.boards.results import Awards
from bot.people.people import Preferences
from bot.tables import decrees, orders, stopping, time_banks, turns
from bot.tables.reactions import Reactions
from bot.tables.standings import match_loser, match_winner, may_win, standings, why_unplaced
from bot.tables.states import Phase, Reaction
from bot.tables.table import Player, PreviousRound, Table
from bot.tables.views import DecreeView, HandView, Mention, PlayerView, RoundView, Standing, TableView
from engine.cards import Card
from engine.views import public_view, seat_view


def table_view(
    table: Table,
    deadline: int | None = None,
    awards: Awards | None = None,
    reactions: Reactions | None = None,
) -> TableView:
    seen = {player.number: _player_view(table, player) for player in table.players + table.departed}
    president, winner = decrees.next_president(table), match_winner(table)
    ranked = standings(table) if table.phase is Phase.CLOSED else []
    voting = any(player.votes_to_stop for player in table.players)
    return TableView(
        id=table.id,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        venue=table.venue,
        policy=table.policy,
        language=table.language,
        preset=table.preset,
        rules_name=table.rules_name,
        match=table.match,
        turn_seconds=table.turn_seconds,
        is_slow=table.is_slow,
        level=table.level,
        hints=table.hints and table.policy.allows_hints,
        teasing=table.teasing,
        locked=table.locked,
        phase=table.phase,
        ending=table.ending,
        paused=table.paused,
        resting=table.resting,
        last_round=table.last_round,
        ends_at=round(table.ends_at) if table.ends_at and not table.paused else None,
        minutes=table.minutes,
        instant_passes=table.instant_passes,
        is_rematch=table.rematch_of is not None,
        plays_on=table.plays_on_from is not None,
        tournament_id=table.tournament.id,
        held=table.tournament.held,
        players=tuple(seen[player.number] for player in table.players),
        departed=tuple(seen[player.number] for player in table.departed),
        host=table.host,
        round=public_view(table.round) if table.round else None,
        sources=table.sources,
        previous=_previous_view(table.previous, seen),
        round_number=table.round_number,
        draws=table.draws,
        decision=table.decision,
        first_fired=table.first_fired,
        awaited=tuple(seen[player.number] for player in turns.awaited(table)),
        deadline=deadline,
        votes_needed=max(stopping.votes_needed(table), 1) if voting else 0,
        decree=table.decree,
        next_decree=None if table.decreeing else table.next_decree,
        next_president=seen[president.number] if president else None,
        decreeing=seen[table.winner] if table.decreeing and table.winner is not None else None,
        decree_awaited=table.decreeing and decrees.is_awaited(table),
        standings=tuple(Standing(seen[player.number], may_win(table, player)) for player in ranked),
        winner=seen[winner.number] if winner else None,
        loser=seen[loser.number] if (loser := match_loser(table)) else None,
        awards=awards or Awards(),
        moves_seen=table.practice.moves_seen,
        earlier_place=table.practice.earlier_place,
        reign=table.reign,
        came_first=table.came_first,
        came_last=table.came_last,
        left_holding=_left_holding(table),
        has_rulings=table.has_rulings,
        orders=orders.visible(table),
        reactions=reactions.on(table) if reactions else (),
        short_turn=any(time_banks.is_low(table, player) for player in turns.awaited(table)),
    )


def hand_view(table: Table, public: TableView, player: Player, reaction: Reaction | None = None) -> HandView:
    seat = table.seat_of(player)
    own = seat_view(table.round, seat, public.round) if table.round and seat is not None else None
    chosen = player.person.preferences if player.person else Preferences()
    return HandView(
        public,
        public.player(player.number),
        own,
        player.passing_ahead,
        chosen.auto_pass,
        chosen.text_cards,
        orders.may_order(table, player),
        reaction,
    )


def decree_view(table: Table, public: TableView) -> DecreeView:
    allowed = tuple(decrees.allowed(table))
    return DecreeView(public, table.next_decree, table.rights, allowed, table.last_decree is not None)


def mentions(table: Table, public: TableView) -> list[Mention]:
    playing = table.phase is Phase.PLAYING
    if table.solo or not (playing or table.is_slow):
        return []
    return [
        Mention(
            player.person.user_id,
            playing and turns.passes_automatically(table, table.match.seating.index(player.number)),
        )
        for player in (table.player(seen.number) for seen in public.waiting_for)
        if player.person and player.person.user_id and player.person.preferences.mentions
    ]


def _left_holding(table: Table) -> tuple[Card, ...]:
    """Return the last player's cards once the round is over. A rule may end it while others hold some too."""
    if table.round is None or not table.round.over:
        return ()
    position = table.round.position
    return tuple(position.rules.weakest_first(position.hands[position.out[-1]], position.reversed))


def _previous_view(previous: PreviousRound | None, seen: dict[int, PlayerView]) -> RoundView | None:
    if previous is None or previous.round is None:
        return None
    seated = tuple(seen[number] for number in previous.seating if number in seen)
    round_ = previous.round
    whole = len(seated) == len(round_.deal.hands) and len(previous.sources) == len(round_.moves)
    return RoundView(seated, public_view(round_), previous.sources) if whole else None


def _player_view(table: Table, player: Player) -> PlayerView:
    person, forfeits = player.person, player.forfeits - orders.unshown_forfeits(table, player)
    return PlayerView(
        number=player.number,
        is_human=person is not None,
        user_id=person.user_id if person else None,
        name=person.name if person else "",
        level=player.level,
        rung=player.rung,
        nickname=player.nickname,
        presence=player.presence,
        vacancy=player.vacancy,
        is_member=player.is_member,
        is_removed=table.is_removed(player),
        ready=player.ready,
        forfeits=forfeits,
        round_forfeits=None if player.forfeits_before is None else forfeits - player.forfeits_before,
        may_be_teased=orders.may_be_teased(table, player),
        driver=player.driver,
        missed=player.missed,
        unplaced=why_unplaced(table, player)
        if table.phase is Phase.CLOSED and player.number in table.match.totals
        else None,
        warned=player.timeouts > 0 and not time_banks.shortens_turn(table, player),
    )
