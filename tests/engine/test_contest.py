"""The contest client plays at a mock referee on loopback, and plays on after moves that our rules lack."""

import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest

import engine
from benchmarks.contest import play_rounds
from benchmarks.paired_player import player_named
from engine.players import normal
from engine.plays import suits_in

RANKS = ["low", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "high"]
SUITS = "SHDC-"
PLAYERS = [3, 0, 4, 1, 2]
"""The referee's number for the player in each seat."""
SEAT = 2


class MockReferee:
    """This speaks the referee's side of the protocol to one client. It writes a joker as `JK=9S`."""

    def __init__(self, connection):
        self.connection, self.previous = connection, ()
        assert self.read()[0] == 20070
        self.number(PLAYERS[SEAT])

    def read(self):
        return struct.unpack("!120I", self.connection.recv(480, socket.MSG_WAITALL))

    def number(self, number):
        self.connection.sendall(struct.pack("!I", number))

    def cards(self):
        return [
            f"{'JK=' if mark == 2 else ''}{RANKS[cell % 15]}{SUITS[cell // 15]}"
            for cell, mark in enumerate(self.read())
            if mark
        ]

    def table(self, cards, counts, turn=0, leads=False, revolution=False, locked=False):
        cells = [0] * 120
        for card in cards:
            name = "3-" if card == "JK" else card.removeprefix("JK=")
            cells[SUITS.index(name[-1]) * 15 + RANKS.index(name[:-1])] = 2 if "JK" in card else 1
        cells[78:83] = PLAYERS[turn], leads, 0, revolution, locked
        for seat, player in enumerate(PLAYERS):
            cells[90 + player], cells[100 + seat] = counts[seat], player
            cells[95 + player] = self.previous.index(seat) if self.previous else 0
        self.connection.sendall(struct.pack("!120I", *cells))


@contextmanager
def client_of(choose):
    """Yield a referee, and a list that has the client's results once the block has ended."""
    results = []
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        playing = pool.submit(lambda: results.extend(play_rounds(server.getsockname()[1], choose, Random(1))))
        with server.accept()[0] as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            yield MockReferee(connection), results
        playing.result()


def move_from(cards):
    if len(cards) == 1 and "JK" in cards[0]:
        return engine.parse_move("JK")
    is_set = len({card.removeprefix("JK=")[:-1] for card in cards}) == 1
    words = [card[:-1] if "JK" in card and (not is_set or "-" in card) else card for card in cards]
    return engine.parse_move(" ".join(words) or "pass")


def shown(move, board):
    """Write a move as the referee shows it, where a joker always has a place."""
    words = str(move).split()
    if words == ["JK"]:
        return ["JK=highS"]
    suits = [word[-1] for word in words if "JK" not in word]
    is_set = len({face.rank for face in move.faces}) == 1
    locked = [SUITS[3 - suit] for lock in board.locks for suit in suits_in(lock.value)]
    suit = next(suit for suit in (*locked, *SUITS) if suit not in suits) if is_set else suits[0]
    return [word if word[-1] in SUITS else word + suit for word in words]


def referee_round(referee, dealt, views):
    """Referee a round by our own rules, with `normal` in the other seats, and return it once it is over."""
    round_, pile, referee.previous = dealt, [], dealt.deal.previous
    pays = SEAT in referee.previous[3:]
    hand = engine.Cards(dealt.deal.hands[SEAT]) if pays else dealt.hands[SEAT]
    referee.table(hand, [len(engine.Cards(cards)) for cards in dealt.deal.hands])
    while round_.position.debts:
        seat = round_.turn
        move = normal.choose(engine.view(round_, seat))
        if seat == SEAT:
            move = engine.parse_move(" ".join(["give", *(card.split("=")[0] for card in referee.cards())]))
        round_, _ = engine.apply(round_, seat, move)
    while not round_.over:
        seat, board, view = round_.turn, round_.position, engine.view(round_, round_.turn)
        locked = bool(board.locks) and not board.pile.jokers_alone
        referee.table(round_.hands[SEAT], view.counts, seat, not board.pile, board.revolution, locked)
        if seat == SEAT:
            cards = referee.cards()
            referee.number(9)
            seen = views[-1]
            assert (seen.hand, seen.counts, seen.events) == (view.hand, view.counts, view.events)
            assert (seen.unseen, seen.legal_moves()) == (view.unseen, view.legal_moves())
            assert [t for t in view.transfers if t.kind == "returned" or pays] == [
                t for t in seen.transfers if t.cards
            ]
        else:
            cards = [] if (move := normal.choose(view)) == engine.PASS else shown(move, board)
        round_, _ = engine.apply(round_, seat, move_from(cards))
        pile = cards or pile
        referee.table(pile, [*map(len, round_.hands)], seat)
        if not round_.over:
            referee.number(0)
    return round_


def test_the_client_sees_what_its_seat_would_see_from_every_rank():
    views, points, rng, network = [], [], Random(1), player_named("network")

    def choose(view, rng):
        views.append(view)
        return network(view, rng)

    orders = [None, *([(SEAT + step - place) % 5 for step in range(5)] for place in range(5))] * 2
    with client_of(choose) as (referee, results):
        for number, previous in enumerate(orders, 1):
            hands = [str(hand) for hand in engine.deal(engine.new_match("uecda", 5), rng).hands]
            dealt = engine.Record(preset="uecda", hands=hands, previous=previous).round()
            points.append(engine.result(referee_round(referee, dealt, views)).points[SEAT])
            referee.number(2 if number == len(orders) else 1)
    assert [(result.points, result.lost_track) for result in results] == [(won, False) for won in points]


@pytest.mark.usefixtures("short_search")
@pytest.mark.parametrize("player", ["network", "expert"])
def test_the_client_plays_on_after_moves_that_our_rules_lack(player):
    hand, counts, pile = ["4H", "9S", "9D", "KH"], [5, 6, 4, 3, 3], []
    with client_of(player_named(player)) as (referee, results):

        def turn(seat, cards=(), status=0, **state):
            referee.table(hand, counts, seat, not pile, **state)
            if seat == SEAT:
                cards = referee.cards()
                referee.number(9)
                hand[:] = [card for card in hand if card not in cards]
            counts[seat] -= len(cards)
            pile[:] = cards or pile
            referee.table(pile, counts, seat)
            referee.number(status)
            return cards

        referee.table(hand, counts)
        turn(0)  # This is a pass on a lead.
        turn(1, ["AC", "2C", "JK=highC"])
        assert turn(SEAT) == []
        for seat in 3, 4, 1:
            turn(seat)
        pile.clear()
        turn(1, ["5S", "5D"])
        assert turn(SEAT) == ["9S", "9D"]
        for seat in 3, 4, 0, 1, SEAT:
            turn(seat, locked=True)
        pile.clear()
        assert turn(SEAT, status=2) in (["4H"], ["KH"])
    assert [result.lost_track for result in results] == [True]


def test_a_referee_that_hangs_up_is_reported():
    with pytest.raises(ConnectionError, match="hung up"), client_of(player_named("easy")):
        pass
