"""The achievements' names, and how each is earned."""

from bot.text.locales import N_

ACHIEVEMENT_TEXTS = {
    "inauguration": (N_("Inauguration"), N_("Win a round")),
    "rags_to_riches": (N_("Rags to riches"), N_("Go from last to first in one round")),
    "third_term": (N_("Third term"), N_("Win three rounds running")),
    "landslide": (N_("Landslide"), N_("Win a round without passing")),
    "revolutionary": (N_("Revolutionary"), N_("Start a revolution")),
    "restoration": (N_("Restoration"), N_("Turn a revolution back")),
    "giant_killer": (N_("Giant killer"), N_("Beat a joker with the ♠3")),
    "coup": (N_("Coup"), N_("Make the capital fall")),
    "crazy_eights": (N_("Crazy eights"), N_("Play three 8-kills in one round")),
    "long_march": (N_("Long march"), N_("Play a run of five or more")),
    "grand_exit": (N_("Grand exit"), N_("Go out on four cards or more")),
    "machine_breaker": (N_("Machine breaker"), N_("Win a round alone against expert computers")),
    "elder": (N_("Elder statesman"), N_("Play 100 rounds")),
}
