"""This module holds the name and description of each rule and each preset."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.text.locales import N_
from engine.events import Kind
from engine.rules.rule import Group


@dataclass(frozen=True)
class RuleText:
    """This holds all the words for one rule: its name, its descriptions and the lines for its events."""

    name: str
    about: str
    """This describes the rule in one line. For a switch, it says what holds when it is on."""
    otherwise: str = ""
    """This says what holds when the rule is off, if being off restricts play."""
    values: Mapping[object, tuple[str, str]] = field(default_factory=dict)
    """This gives each named value a label, and a description if `about` does not cover it."""
    stated: str = ""
    """This describes the rule at a number, a card or a list, given as `{value}`.

    If it is empty, the value is shown alone.
    """
    empty: str = N_("None")
    """This is the label for the rule's value when that is an empty list."""
    leads: bool = False
    """If this is true, the rule is on the first page of the rules whenever it is in force."""
    only_if_changed: bool = False
    """If this is true, the rule is listed only when it differs from its preset."""
    effect: str = ""
    """This is a word or two that labels a play which triggers the rule."""
    always_foretold: bool = False
    """If this is true, a play's button shows `effect` even when it also says "clears"."""
    moments: Mapping[Kind, str] = field(default_factory=dict)
    """This gives a headline for each notable kind of event that the rule causes. It may use `{name}`."""
    toast: tuple[str, str] | None = None
    """These two lines announce a forfeit that everyone owes: one plainly, and one as a drink."""
    lock: tuple[str, str] = ("", "")
    """These describe the rule's lock, as a status and then as a refusal. They may use `{suits}`."""
    list_form: str = ""
    """This says what a valid list for the option looks like, and is shown when a bad one is refused."""


ADVANCED = frozenset(
    [
        *("removed_ranks", "suit_order", "wilds_in_quads", "natural_beats_wild", "run_overlap"),
        *("bigger_sets", "revolution_run", "run_effects", "wilds_start_lock", "strict_lock"),
        *("answer_own_play", "going_out_clears", "unbeatable_clears", "gekokujo"),
        *("open_with_card", "even_deal", "exchange_sizes"),
    ]
)
"""Few tables change these rules, so the editor keeps them under **Advanced**."""

GROUP_NAMES = {
    Group.CARDS: N_("Cards"),
    Group.WILDS: N_("Wild cards"),
    # Translators: a noun: the sets and runs that may be played.
    Group.PLAYS: N_("Plays"),
    Group.LOCKS: N_("Locks"),
    Group.CLEARING: N_("Passing and clearing"),
    Group.SPECIAL_CARDS: N_("Special ranks"),
    Group.FINISHING: N_("Going out"),
    Group.ROUNDS: N_("Between rounds"),
    Group.MATCH: N_("The match"),
    Group.PARTY: N_("Party play"),
}

DRINKING_GAME = "forfeits"

PRESET_TEXTS = {
    "president": (N_("President"), N_("The plain game: sets only, and twos are high.")),
    "classic": (N_("Classic"), N_("The plain game, and the losers hand their best cards to the winners.")),
    DRINKING_GAME: (
        N_("Forfeits"),
        N_("Losers pay tribute, twos clear, equal cards skip a player, and a pass costs a forfeit."),
    ),
    "party": (N_("Party"), N_("Equal cards skip a player, a pass costs a forfeit, and nobody keeps score.")),
    "daifugo": (N_("Daifugo"), N_("The Japanese game: runs, a joker, revolutions, 8-kills and locks.")),
    "tycoon": (N_("Tycoon"), N_("Two jokers, revolutions and 8-kills, with no runs or locks to learn.")),
    "american": (
        N_("American"),
        N_("The ♣3 opens, twos go on anything, matches skip, and anyone may complete a four."),
    ),
    "french": (N_("French"), N_("The ♥Q opens, a match means “or nothing”, and nobody may go out on a two.")),
    "german": (N_("German"), N_("A short deck of 32 cards, from 7 up to ace. The ♦7 opens.")),
    "federation": (
        N_("Federation"),
        N_("Daifugo in the manner of Japanese tournaments, with forbidden finishes."),
    ),
    "uecda": (N_("UECda"), N_("The rules of the UEC computer Daihinmin contest.")),
}
"""This gives each preset's title and description, in the order of the menus. Contests come last."""

PRESET_LABELS = {
    "president": N_("President, plain"),
    "classic": N_("President, with tribute"),
    DRINKING_GAME: N_("President, with forfeits"),
    "party": N_("Party, with no score"),
    "daifugo": N_("Daifugo, with revolutions"),
    "tycoon": N_("Tycoon, a short Daifugo"),
    "american": N_("American, with jumping in"),
    "french": N_("French, match or pass"),
    "german": N_("German, with 32 cards"),
    "federation": N_("Federation, for contests"),
    "uecda": N_("UECda, for contests"),
}

_OFF = (N_("Off"), "")
_SOCIAL = N_("A set whose rank is the number of seats costs everyone a forfeit.")
_DIAMOND_THREE = N_("Holder of the ♦3")

RULE_TEXTS: Mapping[str, RuleText] = {
    "rank_order": RuleText(
        N_("Rank order"),
        N_("Which ranks beat which."),
        only_if_changed=True,
        list_form=N_("or all 13 ranks, weakest first"),
        values={
            "two_high": (N_("Twos high"), N_("Threes are weakest, and twos beat aces.")),
            "ace_high": (N_("Aces high"), N_("Twos are weakest, and aces are strongest.")),
            "jacks_high": (N_("Jacks high"), N_("Aces are weakest; twos beat kings, and jacks beat twos.")),
        },
    ),
    "jokers": RuleText(
        N_("Jokers"),
        N_("Jokers in each deck. Played alone, they beat every rank."),
        stated=N_("{value} in each deck. Played alone, a joker beats every rank."),
    ),
    "removed_ranks": RuleText(
        N_("Short deck"),
        N_("These ranks are left out of the deck."),
        stated=N_("The deck has no {value}."),
        list_form=N_("at most {ranks} ranks such as 2 and 3"),
    ),
    "jokers_wild": RuleText(
        N_("Wild jokers"), N_("A joker may stand in for any card, beside a natural one.")
    ),
    "wild_cards": RuleText(
        N_("Wild cards"),
        N_("These may stand in for any card, beside a natural one."),
        stated=N_("{value} may stand in for any card, beside a natural one."),
        list_form=N_("ranks or cards such as 2 and JS, making at most {cards} cards in all"),
    ),
    "wilds_in_quads": RuleText(
        N_("Wilds in quads"),
        N_("A set of four or more may hold wild cards."),
        otherwise=N_("A set of four or more must be all natural cards."),
    ),
    "runs": RuleText(N_("Runs"), N_("Play three or more cards of one suit in a row.")),
    "natural_beats_wild": RuleText(
        N_("Natural beats wild"), N_("At equal rank, a play with no wild beats one with a wild.")
    ),
    "suit_order": RuleText(N_("Suit order"), N_("At equal rank, the higher suit wins: ♠, then ♥, ♦ and ♣.")),
    "run_overlap": RuleText(
        N_("Overlapping runs"),
        N_("A run may answer one that it overlaps, as 5-6-7 does 4-5-6."),
        otherwise=N_("Every card of a run must beat every card of the run it answers."),
    ),
    "matching": RuleText(
        N_("Matching"),
        N_("Whether an equal play answers the pile."),
        values={
            "exceed": (N_("Must beat"), ""),
            "match": (N_("May match"), N_("An equal play answers the pile.")),
            "match_skips": (N_("A match skips"), N_("An equal play answers, and skips the next player.")),
            "match_or_pass": (
                N_("Or nothing"),
                N_("An equal play answers. The next player must then match it too, or pass."),
            ),
            "match_clears": (N_("A match clears"), N_("An equal play answers, and clears the pile.")),
        },
        # Translators: a noun: a play equal to the last one.
        effect=N_("match"),
        lock=(N_("🟰 Match or pass"), N_("The last play was a match, so you must match it too, or pass.")),
    ),
    "bigger_sets": RuleText(
        N_("Bigger sets"),
        N_("Whether a set of more cards answers the pile."),
        values={
            "off": _OFF,
            "any": (N_("At any rank"), N_("More cards beat fewer, whatever their rank.")),
            "equal_or_higher": (
                N_("At the same rank or above"),
                N_("More cards beat fewer, if their rank is no weaker."),
            ),
        },
    ),
    "trumps": RuleText(
        N_("Trumps"),
        N_("On your turn these go on anything, and clear the pile."),
        stated=N_("Play {value} on anything to clear the pile."),
        effect=N_("trump"),
        list_form=N_("at most {cards} cards such as JS and JH"),
    ),
    "spade_three": RuleText(
        N_("♠3 return"), N_("The ♠3 beats a lone joker, and clears the pile."), effect=N_("♠3 return")
    ),
    "social": RuleText(
        # Translators: the name of a party rule, in which everyone drinks or owes a forfeit.
        N_("Social"),
        _SOCIAL,
        values={
            "off": _OFF,
            "toast": (N_("A toast"), _SOCIAL),
            "playable": (
                N_("Goes on any pile"),
                N_("A set whose rank is the number of seats goes on any pile, and costs everyone a forfeit."),
            ),
        },
        effect=N_("Social"),
        toast=(N_("🎉 Social! Everyone owes a forfeit."), N_("🍻 Social! Everyone drinks.")),
    ),
    "suit_lock": RuleText(
        N_("Suit lock"),
        N_("If you follow suit, all must until the pile clears."),
        # Translators: a noun: the pile is locked to a suit.
        effect=N_("lock"),
        lock=(N_("🔒 {suits} only"), N_("The pile is locked to {suits} until it clears.")),
    ),
    "wilds_start_lock": RuleText(
        N_("Wilds start locks"), N_("A wild card counts as the suit that you name, and can start a lock.")
    ),
    "number_lock": RuleText(
        N_("Number lock"),
        N_("Answer exactly one rank stronger, and everyone must until the pile clears."),
        effect=N_("number lock"),
        lock=(
            N_("🔢 One rank up only"),
            N_("The pile is number-locked: you must play exactly one rank stronger."),
        ),
    ),
    "strict_lock": RuleText(
        N_("Strict lock"),
        N_("Follow suit exactly one rank stronger, and all must until the pile clears."),
        effect=N_("strict lock"),
        lock=(
            N_("🔒 {suits} only, one rank up"),
            N_("The pile is strictly locked: you must play {suits}, exactly one rank stronger."),
        ),
    ),
    "revolution": RuleText(
        N_("Revolution"),
        N_("What a set of four or more turns around."),
        values={
            "off": _OFF,
            "ranks": (
                N_("Reverses ranks"),
                N_("Four of a kind flips the card order for the round."),
            ),
            "direction": (N_("Reverses play"), N_("Four of a kind reverses the direction of play.")),
        },
        effect=N_("revolution"),
        always_foretold=True,
        moments={Kind.FIRED: N_("🔥 **{name}** starts a revolution!")},
    ),
    "revolution_run": RuleText(
        N_("Revolution by run"),
        N_("A run this long is a revolution too."),
        values={0: _OFF, 4: (N_("Four cards or more"), ""), 5: (N_("Five cards or more"), "")},
    ),
    "run_effects": RuleText(
        N_("Effects in runs"),
        N_("A special rank acts inside a run too."),
        otherwise=N_("A special rank does nothing inside a run."),
    ),
    "eight_kill": RuleText(N_("8-kill"), N_("Any 8 clears the pile."), effect=N_("8-kill")),
    "twos_clear": RuleText(
        N_("Twos clear"),
        N_("Any 2 clears the pile."),
        effect=N_("twos clear"),
    ),
    "jack_back": RuleText(
        N_("Jack back"),
        N_("Any jack flips the card order until the pile clears."),
        effect=N_("jack back"),
    ),
    "nine_reverse": RuleText(N_("9-reverse"), N_("Any 9 reverses the turn order."), effect=N_("reverse")),
    "five_skip": RuleText(N_("5-skip"), N_("Each 5 that you play skips one player.")),
    "seven_pass": RuleText(
        N_("7-pass"), N_("For each 7 that you play, give the next player a card."), effect=N_("gift")
    ),
    "ten_discard": RuleText(
        N_("10-discard"), N_("For each 10 that you play, discard a card face up."), effect=N_("discard")
    ),
    "powers": RuleText(
        N_("Powers"),
        N_("Rules of your own: these cards, this many, do this."),
        leads=True,
        list_form=N_(
            "at most {powers} powers, each with a `rank` in quotes, a `count` from 0 to 4, "
            "an `effect` ({effects}) and perhaps a `name` of at most {name} characters; "
            "the rank `any` needs a count of 2 or more"
        ),
    ),
    "clear_after": RuleText(
        N_("Passes to clear"),
        N_("How many passes in a row clear the pile."),
        values={
            3: (N_("Three"), N_("Three passes in a row clear the pile, however big the table.")),
            0: (N_("Everyone else"), ""),
        },
    ),
    "pass_locks_out": RuleText(
        N_("Pass and sit out"), N_("Once you pass, you sit out until the pile clears.")
    ),
    "answer_own_play": RuleText(
        N_("Answer your own play"), N_("When all the others have passed, you may play on your own cards.")
    ),
    "pass_forfeit": RuleText(N_("Pass forfeit"), N_("Each pass costs a forfeit.")),
    "four_in_row_clears": RuleText(
        N_("Four in a row"),
        N_("Plays in a row that add up to four of one rank clear the pile."),
        leads=True,
        effect=N_("four in a row"),
    ),
    "complete_four": RuleText(
        N_("Complete the four"),
        N_("Play the rest of the pile's rank, even out of turn, to clear it."),
        effect=N_("completes the four"),
        moments={Kind.FIRED: N_("⚡ **{name}** completes the four!")},
    ),
    "going_out_clears": RuleText(N_("Going out clears"), N_("The pile clears when its player goes out.")),
    "unbeatable_clears": RuleText(
        N_("Unbeatable clears"),
        N_("A play that no unseen card could answer clears the pile at once."),
        effect=N_("unbeatable"),
    ),
    "forbidden_finish": RuleText(
        N_("Forbidden finish"),
        N_("Go out on a joker, a trump, the top rank or an 8-kill, and you come last."),
        moments={Kind.DEMOTED: N_("🚫 A forbidden finish! **{name}** goes to the bottom.")},
    ),
    "gekokujo": RuleText(
        N_("Gekokujo"),
        N_("If last round's loser goes out first, the round ends with last round's order reversed."),
        effect=N_("gekokujo"),
        moments={Kind.FIRED: N_("⚔️ Gekokujo! **{name}** turns the whole order upside down.")},
    ),
    "capital_fall": RuleText(
        N_("Capital fall"),
        N_("The previous winner must win again, or else comes last."),
        moments={
            Kind.DEMOTED: N_("💥 Capital fall! **{name}** did not win again, and is sent to the bottom.")
        },
    ),
    "first_lead": RuleText(
        N_("First lead"),
        N_("Who leads the first round."),
        stated=N_("Whoever holds the {value} leads the first round."),
        values={
            "dealer_left": (N_("Dealer's left"), N_("The player after the dealer leads the first round.")),
            "diamond_three": (_DIAMOND_THREE, N_("Whoever holds the ♦3 leads the first round.")),
        },
    ),
    "later_lead": RuleText(
        N_("Later leads"),
        N_("Who leads each later round."),
        stated=N_("Whoever holds the {value} leads each later round."),
        values={
            "president": (N_("Last round's winner"), N_("Last round's winner leads the next.")),
            "last": (N_("Last round's loser"), N_("Last round's loser leads the next.")),
            "diamond_three": (_DIAMOND_THREE, N_("Whoever holds the ♦3 leads each later round.")),
        },
    ),
    "open_with_card": RuleText(
        N_("Open with the card"), N_("Where a card picks the leader, the first play must hold it.")
    ),
    "even_deal": RuleText(N_("Even deal"), N_("All get as many cards. The rest are set aside, unseen.")),
    "exchange": RuleText(
        N_("Exchange"),
        N_("Whether the losers pay their best cards to the winners."),
        leads=True,
        values={
            "off": _OFF,
            "weakest": (
                N_("Winners return their weakest"),
                N_("Losers swap their best cards for the winners' weakest."),
            ),
            "choose": (
                N_("Winners choose what to return"),
                N_("Losers give their best cards; winners return any."),
            ),
        },
    ),
    "exchange_sizes": RuleText(
        N_("Cards exchanged"),
        N_("How many cards each pair swaps, from first and last place inwards."),
        stated=N_("{value}, from first and last place inwards."),
        empty=N_("As usual"),
        list_form=N_("up to three numbers from 1 to 3"),
    ),
    "reseat": RuleText(N_("Reseating"), N_("Each round, players sit in the order in which they finished.")),
    "decree_limit": RuleText(
        N_("Decrees"),
        N_("How many rules a round's winner may change for the next round."),
        stated=N_("A round's winner may change up to {value} of the next round's rules."),
        leads=True,
    ),
    "max_players": RuleText(
        N_("Seats"),
        N_("The most players at the table. From nine, there are two decks."),
        only_if_changed=True,
    ),
    "points": RuleText(
        N_("Points"),
        N_("What each place scores, from first down."),
        stated=N_("{value}, from first place down."),
        list_form=N_("or up to {seats} whole numbers from −{points} to {points}"),
        values={
            "president": (N_("2 and 1"), N_("First place scores 2, and second scores 1.")),
            "daifugo": (
                N_("Plus and minus"),
                N_("The top places win points, and the bottom ones lose as many."),
            ),
            "places": (N_("By place"), N_("Last place scores 1, and each place above it one more.")),
            "none": (N_("No points"), ""),
        },
    ),
    "target_points": RuleText(
        N_("Target"),
        N_("The first to reach this many points wins."),
        stated=N_("The first to {value} wins the match."),
        values={0: _OFF},
    ),
    "rounds": RuleText(
        N_("Rounds"), N_("The match ends after this many rounds."), values={0: (N_("No limit"), "")}
    ),
    "titles": RuleText(
        N_("Titles"),
        N_("What the places are called."),
        only_if_changed=True,
        list_form=N_("or six titles of at most {length} characters, of which the third is optional"),
        values={
            "president": (N_("President to Scumbag"), ""),
            "warlords": (N_("Warlord to Scumbag"), ""),
            "daifugo": (N_("President to Beggar"), ""),
            "tycoon": (N_("Tycoon to Beggar"), ""),
        },
    ),
}
