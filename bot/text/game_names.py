"""This module knows the names that each game goes by, in every language of the bot.

The names are only ever matched against what someone typed. None is shown, so a rude one is safe here.
"""

import unicodedata

from bot.text.locales import _
from bot.text.rule_texts import DRINKING_GAME, PRESET_LABELS, PRESET_TEXTS

_NAMES = {
    "president": """Presidents, Prez, Pres, plain, basic, Präsident, Praesident, Presidente, プレジデント,
        大統領, だいとうりょう""",
    "classic": """Scum, Scumbag, Presidents and Scum, Capitalism, Landlord, Rich Man Poor Man, Butthead,
        Arsehole, Bum, Janitor, tribute, Klassisch, Abschaum, Clásico, Classique, Clássico, Culo, Culos,
        Comemierda, Capitalista, Capitalismo, Escoria, Presidente y culo, Presidente e cu, Cu,
        Cuzão, Olho do cu, Bobo, Rico e pobre, クラシック""",
    "forfeits": """Asshole, Assholes, A-hole, Presidents and Assholes, President and Asshole, P and A,
        Kings and Assholes, drinking, drinking game, drink, drinks, beer, college, forfeit, Trinkspiel,
        Saufspiel, jeu à boire, jeu d'alcool, gages, juego de beber, juego para beber, beber, prendas,
        jogo de beber, jogo de bebida, 飲みゲーム, 飲みゲー, のみゲーム, 飲み会, 罰ゲーム,
        ばつゲーム, アスホール, Pfänderspiel""",
    "party": """Warlords, Warlord, Warlords and Scumbags, Fiesta, Festa, Soirée, Fête, パーティー""",
    "daifugo": """大富豪, だいふごう, 大貧民, だいひんみん, ど貧民, どひんみん, 階級闘争, 人間革命,
        Daifugou, Daifugoo, Daifugoh, Daihinmin, Japanese, Japanisch, japonais, japonés""",
    "tycoon": """Persona, Persona 5, Persona 5 Royal, P5, P5R, Magnat, Magnate, Magnata, タイクーン, ペルソナ,
        ペルソナ5""",
    "american": """US, USA, Amerikanisch, Americano, Estadounidense, américain, à l'américaine, アメリカ式""",
    "french": """Trou du cul, Trou du'c, Trouduc, Trou de cul, TDC, Président-trou du cul, français,
        à la française, Französisch, Francés, フランス式""",
    "german": """Arschloch, Arschlöchle, Arschlochspiel, Arsch, Bettler, König und Bettler, Deutsch, allemand,
        à l'allemande, Alemán, Alemão, ドイツ式""",
    "federation": """Verband, Federación, Federação, 競技式, 競技大富豪, 連盟, 連盟ルール""",
    "uecda": """UEC, コンピュータ大貧民""",
}
_ARTICLES = ("the", "le", "el", "o", "der", "das")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def folded(name: str) -> str:
    """Reduce a name to what every way of typing it shares.

    Case, accents, width, the kind of kana, long vowel marks, spaces and punctuation are all dropped.
    """
    letters = unicodedata.normalize("NFKD", name).replace("&", "and").casefold().translate(_TO_HIRAGANA)
    return "".join(letter for letter in letters if letter.isalnum() and letter != "ー")


_FOLDED = {key: [folded(name) for name in names.split(",")] for key, names in _NAMES.items()}


def preset_label(key: str, drinks: bool = False) -> str:
    """Return a preset's line in a menu, which says what is special about it."""
    if drinks and key == DRINKING_GAME:
        return _("President, the drinking game")
    return _(PRESET_LABELS.get(key, PRESET_TEXTS[key][0]))


def preset_about(key: str, drinks: bool = False) -> str:
    if drinks and key == DRINKING_GAME:
        return _("Losers pay tribute, twos clear, equal cards skip a player, and whoever passes drinks.")
    return _(PRESET_TEXTS[key][1])


def _names_of(key: str) -> list[str]:
    title = PRESET_TEXTS[key][0]
    shown = (key, title, _(title), preset_label(key), preset_label(key, drinks=True))
    return [*map(folded, shown), *_FOLDED.get(key, ())]


def _readings(typed: str) -> list[str]:
    """Return typed words as they stand and, if they begin with an article, without it too."""
    first, _space, rest = typed.strip().partition(" ")
    found = [folded(typed), folded(rest) if first.casefold() in _ARTICLES else ""]
    return [reading for reading in found if reading]


def preset_called(typed: str) -> str | None:
    """Return the key of the preset that goes by this name, or None if none does."""
    return next((key for name in _readings(typed) for key in PRESET_TEXTS if name in _names_of(key)), None)


def begins_a_name_of(key: str, typed: str) -> bool:
    """Return whether what has been typed so far begins any name of a preset."""
    readings = tuple(_readings(typed))
    return key in PRESET_TEXTS and any(name.startswith(readings) for name in _names_of(key))
