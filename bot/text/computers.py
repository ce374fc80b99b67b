"""This module holds the computer players' characters, their lines and the names of their levels."""

from typing import NamedTuple

from bot.text.locales import N_
from engine.players import Level

# Translators: a computer's level. It stands alone, and is the {level} of other strings.
LEVEL_NAMES = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.EXPERT: N_("expert")}


ROBOT = "🤖"


class Character(NamedTuple):
    """A computer player is a character, with things to say on coming first or last and at a revolution."""

    name: str
    """The name is not translated, because players who read different languages talk about the same seat."""
    on_winning: tuple[str, ...]
    on_losing: tuple[str, ...]
    on_revolution: str


CHARACTERS = (
    # Translators: Marlow is a weary detective. Write each line afresh, and keep it short.
    Character(
        "Marlow",
        on_winning=(N_("Case closed. It was me, with the low cards."), N_("I had a hunch. I usually do.")),
        on_losing=(N_("Somebody set me up."), N_("It was a cold night, and a worse hand.")),
        on_revolution=N_("Everything you knew was wrong, kid."),
    ),
    # Translators: Juno is an empress who expects to win. Write each line afresh, and keep it short.
    Character(
        "Juno",
        on_winning=(N_("The natural order is restored."), N_("You may applaud. Quietly.")),
        on_losing=(N_("This is a clerical error."), N_("I am merely visiting the poor.")),
        on_revolution=N_("I was bored with the old order."),
    ),
    # Translators: Pip is a small child at the grown-ups' table. Write each line afresh, and keep it short.
    Character(
        "Pip",
        on_winning=(N_("I won? I won! What do I win?"), N_("Again! Again!")),
        on_losing=(N_("I get to hold the broom!"), N_("Is last the good one?")),
        on_revolution=N_("Wheee! Upside down!"),
    ),
    # Translators: Odette is a tragic prima donna. Write each line afresh, and keep it short.
    Character(
        "Odette",
        on_winning=(N_("Flowers may be thrown now."), N_("And I was not even warmed up.")),
        on_losing=(N_("Leave me. I wish to suffer."), N_("The critics will hear of this.")),
        on_revolution=N_("And now, the second act!"),
    ),
    # Translators: Basil is a very proper butler. Write each line afresh, and keep it short.
    Character(
        "Basil",
        on_winning=(N_("I do apologise. It will happen again."), N_("Your defeat is served.")),
        on_losing=(N_("Very good. I shall fetch the mop."), N_("One is used to it.")),
        on_revolution=N_("Pardon me while I turn the table over."),
    ),
    # Translators: Wren is a shy person who says little. Write each line afresh, and keep it short.
    Character(
        "Wren",
        on_winning=(N_("Oh. Sorry."), N_("Was that all of them?")),
        on_losing=(N_("It is nice and quiet down here."), N_("I was watching a bird.")),
        on_revolution=N_("Um. Revolution."),
    ),
    # Translators: Cosmo is a dreamy astronaut. Write each line afresh, and keep it short.
    Character(
        "Cosmo",
        on_winning=(N_("One small hand for me."), N_("You all look so tiny from up here.")),
        on_losing=(N_("Mission control, I have a problem."), N_("There is no down in space.")),
        on_revolution=N_("Reversing gravity. Hold on to something."),
    ),
    # Translators: Hazel is a sweet and ruthless grandmother. Write each line afresh, and keep it short.
    Character(
        "Hazel",
        on_winning=(N_("Oh, is that good, dear?"), N_("Have a biscuit. You will need it.")),
        on_losing=(N_("I let you win, pet."), N_("You are all out of the will.")),
        on_revolution=N_("In my day we did this with pitchforks."),
    ),
    # Translators: Fitz is a boastful gambler. Write each line afresh, and keep it short.
    Character(
        "Fitz",
        on_winning=(N_("Pure skill. Ask anyone."), N_("Never in doubt. Who has my hat?")),
        on_losing=(N_("Double or nothing?"), N_("All part of the system.")),
        on_revolution=N_("Fortune favours me, specifically."),
    ),
    # Translators: Mabel is a strict accountant. Write each line afresh, and keep it short.
    Character(
        "Mabel",
        on_winning=(N_("The books balance."), N_("Exactly as forecast.")),
        on_losing=(N_("I am writing this round off."), N_("I shall be auditing that shuffle.")),
        on_revolution=N_("Your assets have been revalued."),
    ),
    # Translators: Otto is a literal-minded robot. Write each line afresh, and keep it short.
    Character(
        "Otto",
        on_winning=(
            N_("Victory achieved. Gloating: enabled."),
            N_("I have run out of cards. Is that allowed?"),
        ),
        on_losing=(N_("Have you tried turning me off and on?"), N_("Error: dignity not found.")),
        on_revolution=N_("Sorting in descending order."),
    ),
    # Translators: Tilly is a cheerful sports coach. Write each line afresh, and keep it short.
    Character(
        "Tilly",
        on_winning=(N_("Great effort, team! Mostly mine."), N_("And that is why we stretch.")),
        on_losing=(N_("We go again!"), N_("Last is just first with extra training.")),
        on_revolution=N_("Change ends, everybody!"),
    ),
    # Translators: Remy is a passionate chef. Write each line afresh, and keep it short.
    Character(
        "Remy",
        on_winning=(N_("Cooked to perfection."), N_("Compliments to the chef. Which is me.")),
        on_losing=(N_("I cannot work with these ingredients."), N_("So. I am washing the dishes.")),
        on_revolution=N_("And now we flip the omelette!"),
    ),
    # Translators: Sable is a theatrical villain. Write each line afresh, and keep it short.
    Character(
        "Sable",
        on_winning=(N_("All according to plan."), N_("Kneel. No, lower.")),
        on_losing=(N_("You have not seen the last of me."), N_("Curses. Foiled again.")),
        on_revolution=N_("Let there be chaos."),
    ),
    # Translators: Ziggy is a laid-back rock star. Write each line afresh, and keep it short.
    Character(
        "Ziggy",
        on_winning=(N_("Thank you, good night!"), N_("Straight in at number one.")),
        on_losing=(N_("I liked my early rounds better."), N_("Too underground for this crowd.")),
        on_revolution=N_("Time to play the B-side."),
    ),
    # Translators: Nell is a pirate. Write each line afresh, and keep it short.
    Character(
        "Nell",
        on_winning=(N_("The crown be mine, and the snacks."), N_("No prisoners!")),
        on_losing=(N_("Back to swabbing the deck."), N_("I buried the good cards. Somewhere.")),
        on_revolution=N_("Mutiny!"),
    ),
)


def character(index: int) -> Character:
    return CHARACTERS[index % len(CHARACTERS)]


def nickname(index: int) -> str:
    return character(index).name


def computer_name(index: int, face: str = ROBOT) -> str:
    return f"{face}\N{NO-BREAK SPACE}{nickname(index)}"
