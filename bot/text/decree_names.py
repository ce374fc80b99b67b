"""What each ready decree in `engine.decrees` is called."""

from bot.text.locales import N_

READY_NAMES = {
    "one_eyed_jacks": N_("One-eyed jacks beat all"),
    "jacks_high": N_("Jokers, jacks and twos high, aces low"),
    "deuces_wild": N_("Jokers and deuces wild"),
    "matching": N_("Equal cards may match"),
    "match_skips": N_("A match skips the next player"),
    "suicide_king": N_("The suicide king beats all"),
    "black_threes": N_("Black threes beat all"),
    "red_threes": N_("Red threes beat all"),
    "aces_high": N_("Aces high, twos low"),
    "upside_down": N_("Low beats high"),
    "suit_order": N_("Suits break ties"),
    "revolution": N_("Four of a kind is a revolution"),
    "runs": N_("Runs may be played"),
    "eight_kill": N_("Eights clear the pile"),
    "seven_pass": N_("Sevens pass a card on"),
    "tribute": N_("The losers pay tribute"),
    "pass_forfeit": N_("Every pass costs a forfeit"),
    "social": N_("Socials go on anything"),
}
