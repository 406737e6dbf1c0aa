"""The few words that are understood. Any other word is taken on trust.

>>> [kind_of(word).name for word in split("O hat gewonnen, don't cry")]
['OTHER', 'LINK', 'WON', 'STOP', 'NOT', 'OTHER']
"""

import re
from enum import Enum
from fnmatch import fnmatchcase
from functools import lru_cache


class Kind(Enum):
    """Each value lists its words. A * stands for any ending, and the first kind that fits is it."""

    WINNER = """winner victor champion ganador* ganhador* vencedor* gagnant* vainqueur vincitore
        gewinner sieger победитель 者"""
    WON = """win wins won victor* gana ganó gano ganado ganha ganhou vence venceu gagn* vince vinto
        gewinnt gewonnen wygr* kazand* menang побед* выигр* 胜 勝 赢 贏 승"""
    LOST = """lose loses loss lost loser loose looses perd* pierde* perso verlor* verlier*
        verlie[sz]* förlor* przegr* kaybet* kalah thua проигр* 输 輸 负 負 败 敗 패"""
    BEAT = "beat beats beaten defeat* derrot* battu besieg*"
    DRAW = """draw drawn tie tied stalemate empat* nul égalité pareggio unentschieden remis
        berabere seri ничья 平"""
    PRAISE = "congrat* bravo f[eé]licit* felicidades parab[eé]ns *glückwunsch поздрав*"
    NOBODY = "nobody noone no nadie ningu[eé]m niemand nessuno никто"
    NOT = "not *n't dont cant cannot never nor if"
    YOU = "you your du tu tú usted você voce vous ты вы 你"
    COMPUTER = "comput* cpu ai bot machine opponent ordinateur ordenador компьютер"
    LINK = ": is was has have been the player a avez as ha hai hat hast ist é es est 获 是 了 の"
    AFTER = "in after with on en em nach"  # A number that follows these is no score.
    STOP = ". , ; ! [?] | 。 ， ！"
    NUMBER = "[0-9]*"
    OTHER = "*"


YES = "y", "yes", "j", "ja", "s", "si", "sí", "sim", "o", "oui", "д", "да"
NO = "n", "no", "nein", "non", "nao", "não", "н", "нет"
AGAIN = re.compile(
    r"(?i)\bagain\b|another (game|round|match|go|one)|rematch|(^|to )(replay|restart)|a new game"
    r"|otra (vez|partida)|de n(ue|o)vo|novamente|rejouer|encore|nochmal|erneut|ancora|ещ[её]"
)
QUIT = re.compile(r"(?i)\b(quit|exit|stop|leave|salir|sair|quitter|beenden)\b")
ENTER_IS_OFFERED = re.compile(r"(?i)\b(or|press|hit|just) enter\b|\bblank\b")

NUMBER = re.compile(r"(0x[0-9a-fA-F]+|[0-9]+)")  # A printed function or object has an address.

# Chinese and Japanese have no spaces, so there each character is a word. ASCII symbols are dropped.
_WORD = re.compile(r"[a-zß-öø-ԯ]+(?:'t)?|[0-9]+|[:.,;!?|]|[^\x00-\xbf]")


def split(line: str) -> list[str]:
    return _WORD.findall(line.lower().replace("’", "'").replace("：", ":"))


@lru_cache(5000)
def kind_of(word: str) -> Kind:
    return next(kind for kind in Kind if any(fnmatchcase(word, s) for s in kind.value.split()))


def without_numbers(line: str) -> str:
    return NUMBER.sub("#", line)
