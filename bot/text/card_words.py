"""This module lists the words for cards that players may type in French, German, Spanish and Portuguese.

They are not in the translation catalogues, because none may be missing. Words are in capitals and without
accents, and each is filed under the English word that it stands for.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.text.locales import spoken


@dataclass(frozen=True)
class CardWords:
    names: Mapping[str, str]
    """These are the names of ranks and suits.

    Here and below, each value is a list of words separated by spaces.
    """
    others: Mapping[str, str]
    """These are the counts, articles and linking words that may be typed between cards."""
    passes: str
    suit_letters: Mapping[str, str]
    """These are the letters for each suit sign. They are read as a suit only straight after a rank."""
    doubts: Mapping[str, str]
    """This maps each ambiguous word to the things that it could mean."""
    letters: Mapping[str, str] = field(default_factory=dict)
    """This maps an English rank letter to the one on this language's cards, where the two differ."""


def _ranks(singulars: str, plurals: str) -> dict[str, str]:
    """Map English rank names to a language's names, which are given in order from two to the joker.

    A `/` separates a rank's names, and `-` stands for a plural that is the same as its singular.
    """
    english = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE JOKER".split()  # noqa: SIM905
    found = {}
    for rank, one, many in zip(english, singulars.split(), plurals.split(), strict=True):
        found[rank] = one.replace("/", " ")
        found[rank + ("ES" if rank == "SIX" else "S")] = many.replace("/", " ").strip("-")
    return found


CARD_WORDS = {
    "fr": CardWords(
        names=_ranks(
            "DEUX TROIS QUATRE CINQ SIX SEPT HUIT NEUF DIX VALET DAME/REINE ROI AS JOKER",
            "- - - - - - - - - VALETS DAMES/REINES ROIS - JOKERS",
        )
        | {"♣": "TREFLE TREFLES", "♦": "CARREAU CARREAUX", "♥": "COEUR COEURS", "♠": "PIQUE PIQUES"},
        others={
            "ONE": "UN UNE",
            "PAIR": "PAIRE",
            "TRIPLE": "BRELAN",
            "QUAD": "CARRE",
            "=": "COMME",
            "AND": "DE ET LE LA LES",
        },
        passes="PASSE PASSER JE_PASSE",
        suit_letters={"♣": "T TR", "♦": "CA", "♥": "CO", "♠": "P"},
        doubts={"C": "♥ ♦ ♣", "T": "♣ 10", "K": "♦ K"},
        letters={"J": "V", "Q": "D", "K": "R"},
    ),
    "de": CardWords(
        names=_ranks(
            "ZWEI DREI VIER FUNF/FUENF SECHS SIEBEN ACHT NEUN ZEHN BUBE/BAUER DAME KONIG/KOENIG ASS/AS JOKER",
            "ZWEIEN DREIEN VIEREN FUNFEN/FUENFEN SECHSEN SIEBENEN ACHTEN NEUNEN ZEHNEN"
            " BUBEN/BAUERN DAMEN KONIGE/KOENIGE ASSE -",
        )
        | {"♣": "KREUZ TREFF", "♦": "KARO", "♥": "HERZ", "♠": "PIK"},
        others={
            "ONE": "EIN EINE EINEN",
            "PAIR": "PAAR PARCHEN PAERCHEN BEIDE",
            "TRIPLE": "DRILLING",
            "QUAD": "VIERLING",
            "=": "ALS",
            "AND": "UND DER DIE DAS DEN",
        },
        passes="PASSE PASSEN ICH_PASSE WEITER",
        suit_letters={"♠": "P"},
        doubts={"K": "♦ ♣"},
        letters={"J": "B", "Q": "D"},
    ),
    "es": CardWords(
        names=_ranks(
            "DOS TRES CUATRO CINCO SEIS SIETE OCHO NUEVE DIEZ JOTA/SOTA REINA/DAMA REY AS COMODIN",
            "DOSES TRESES CUATROS CINCOS SEISES SIETES OCHOS NUEVES DIECES"
            " JOTAS/SOTAS REINAS/DAMAS REYES ASES COMODINES",
        )
        | {"♣": "TREBOL TREBOLES BASTOS", "♦": "DIAMANTE DIAMANTES ROMBOS OROS"}
        | {"♥": "CORAZON CORAZONES COPAS", "♠": "PICA PICAS ESPADAS"},
        others={
            "ONE": "UN UNA",
            "PAIR": "PAR PAREJA",
            "TRIPLE": "TRIO",
            "QUAD": "POKER POQUER",
            "=": "COMO",
            "AND": "DE Y EL LA LOS LAS",
        },
        passes="PASO PASAR",
        suit_letters={"♣": "T", "♦": "D", "♠": "P"},
        doubts={"C": "♥ ♣", "T": "♣ 10", "R": "K Q"},
    ),
    "pt_BR": CardWords(
        names=_ranks(
            "DOIS TRES QUATRO CINCO SEIS SETE OITO NOVE DEZ VALETE DAMA/RAINHA REI AS CORINGA/CURINGA",
            "- - QUATROS CINCOS - SETES OITOS NOVES - VALETES DAMAS/RAINHAS REIS ASES CORINGAS/CURINGAS",
        )
        | {"♣": "PAUS", "♦": "OURO OUROS", "♥": "COPA COPAS", "♠": "ESPADA ESPADAS"},
        others={
            "ONE": "UM UMA",
            "PAIR": "PAR DUPLA DUAS",
            "TRIPLE": "TRINCA",
            "QUAD": "QUADRA",
            "=": "COMO",
            "AND": "DE E",
        },
        passes="PASSO PASSAR",
        suit_letters={"♣": "P", "♦": "O", "♠": "E"},
        doubts={"C": "♥ ♣", "D": "Q ♦", "R": "K Q", "JO": "J♦ 🃏"},
    ),
}

_LETTERS = {language: words.letters for language, words in CARD_WORDS.items()}


def own_letters() -> Mapping[str, str]:
    """Map each English rank letter to the one in the reader's language, where the two differ."""
    return _LETTERS.get(spoken(), {})
