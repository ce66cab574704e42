"""Tells an answer in words from the other replies in which the checker finds no call."""

import re
import unicodedata
import zlib
from collections import Counter

from pytest_bfcl.core.records import Entry, Holds, Step, Turn
from pytest_bfcl.core.replies import holdings

# The credit for one word, such as "No", and for an empty list of calls.
TERSE = 0.25

# Any sentence is made in good part of its language's commonest words, and noise is not.
_COMMON = frozenset(
    """
    a about able after again all also am an and answer any apologize are as ask assist at available
    be because but by call can cannot could d did do does doesn don done enough find for from
    function functions give given goodbye has have hello help here hi how however i if in
    information is it its just know like ll m match matches may me missing more my need needed no
    none not nothing of ok okay on one only or other parameter parameters please possible provide
    provided question re relevant request required s should so some sorry specify suitable sure t
    tell thank thanks that the their them then there these they this to tool tools unable
    unfortunately us use used ve want was we welcome were what when where which who why will with
    would yes you your
    al con de del el en es esa eso esta la las lo los para por puedo que se siento su un una y
    com da desculpe e em essa isso não o os posso um uma você
    avec ce cette des du est et je le les ne pas peux pour une vous
    das dem den der die ein eine ich ist kann keine leider mit nicht sie und zu
    che di il mi non per questa questo è
    ada anda bisa dan dapat dengan ini maaf saya tidak untuk yang
    co czy do jest mogę na nie się tego tym w z że
    dat die een geen het ik kan met niet van voor
    att det inte jag och som är
    ama bir bu ile için ve yardımcı yok üzgünüm
    bạn có của không là này thể tôi và
    в вы и могу на не нет с что это я لا في من هذا
    """.split()  # noqa: SIM905
) | frozenset(
    "的了是不我你您没有无法能请这个在和抱歉对起提供需要函数工具可以用问题信息帮助好吗哪什么"
    "のはをにがでとまんすせしあり이가은는을를에의다니습합수없요죄송"
)
# The share of a reply's words that must be common or in the prompt. Lists and names lower it, so
# a reply with several different common words needs less.
_KNOWN_SHARE, _SHARE_IF_VARIED, _VARIED = 1 / 3, 1 / 8, 5
# A run of letters or digits. Where a script has no spaces or joins its particles on, a character.
_WORD = re.compile(r"[^\W_\u2e80-\ud7ff]+|[^\W_]")


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _messages(turn: Turn, role: str) -> list[list[str]]:
    return [
        _words(str(each.get("content") or "")) for each in turn.messages if each["role"] == role
    ]


def credit_for_words(entry: Entry, turn: Turn, step: Step) -> float:
    """1 for a finished answer in the model's own words. Whether they are true is not checked."""
    text = step.reply.text or ""
    holds = holdings(step, entry)
    if step.calls or holds & (Holds.ATTEMPT | Holds.CUT_OFF):
        return 0.0
    if Holds.EMPTY_LIST in holds:
        return TERSE
    words = _words(text)
    asked, told = _messages(turn, "user"), _messages(turn, "system")
    shown = _words(str(entry.all_functions))
    # A system prompt may dictate the refusal, so only all of it counts as a copy.
    if not words or _is_noise(text.strip("`")) or words in told or _is_copy(words, [shown, *asked]):
        return 0.0
    if not (_is_familiar(words, [shown, *asked, *told]) or _in_script_of(words, asked)):
        return 0.0
    if len(set(words)) == 1:
        return TERSE if len(words) == 1 else 0.0
    return 1.0


def _is_familiar(words: list[str], sources: list[list[str]]) -> bool:
    vocabulary = _COMMON.union(*sources)
    varied = sum(len(word) > 1 or not word.isascii() for word in _COMMON & {*words}) >= _VARIED
    share = _SHARE_IF_VARIED if varied else _KNOWN_SHARE
    return sum(word in vocabulary for word in words) >= share * len(words)


def _script(words: list[str]) -> str:
    """The script of most of the first words, such as "THAI"."""
    names = Counter(unicodedata.name(word[0], "").partition(" ")[0] for word in words[:200])
    return next((name for name, many in names.items() if 2 * many > names.total()), "")


def _in_script_of(words: list[str], questions: list[list[str]]) -> bool:
    """For languages whose common words are not listed, the question's script must do."""
    script = _script(words)
    return script not in ("", "LATIN", "DIGIT") and script in map(_script, questions)


def _is_noise(text: str) -> bool:
    """Mostly signs, or a loop. Prose shrinks to about half."""
    packed = "".join(text.split())
    data = packed.encode(errors="replace")
    return 2 * sum(map(str.isalnum, packed)) < len(packed) or (
        4 * len(zlib.compress(data)) < len(data)
    )


def _is_copy(words: list[str], sources: list[list[str]]) -> bool:
    """A part of the prompt, or a whole message of it with next to nothing added."""
    said = f" {' '.join(words)} "
    for source in filter(None, sources):
        text = f" {' '.join(source)} "
        if said == text or (len(words) > 3 and said in text):
            return True
        if len(source) > 2 and text in said:
            rest = said.replace(text[1:], "").split()
            if len(rest) < 4:
                return True
    return False
