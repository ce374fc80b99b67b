"""Random moves as a careless player might type them: mostly wrong, and often nearly right."""

from tests.engine.referee_options import DECK, RANKS, SUITS


def _remark(rng, word):
    card, _, role = word.partition("=")
    if role:
        return rng.choice([card, card, word, word + rng.choice(SUITS), f"{card}={rng.choice(RANKS)}"])
    return rng.choice([card] * 20 + [f"{card}={card[:-1]}", f"{card}={card}", f"{card}={rng.choice(RANKS)}"])


def attempt(rng, hand, combinations):
    """A move with no seat, from a hand's card names and the texts of some plays that it could lead."""
    some = rng.sample(hand, min(len(hand), rng.randint(1, 4))) or [rng.choice(DECK)]
    roll = rng.random()
    if roll < 0.05:
        return "pass"
    if roll < 0.08:
        return " ".join(["name", *rng.choices([*RANKS, "JK"], k=rng.choice([1, 1, 2, 3]))])
    if roll < 0.15:
        return " ".join([rng.choice(["give", "discard"]), *rng.choice([some, some[:1], [rng.choice(DECK)]])])
    if roll < 0.2:
        return " ".join([*some, rng.choice([some[0], rng.choice(DECK)])])
    words = rng.choice(combinations).split() if combinations and roll > 0.3 else some
    rng.shuffle(words)
    return " ".join(_remark(rng, word) for word in words)
