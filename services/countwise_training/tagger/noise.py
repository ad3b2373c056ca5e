"""Other mistakes, which carry no label, so that they don't set off article edits."""

from random import Random
from string import ascii_lowercase

from countwise.text.determiners import ARTICLES
from countwise.text.english import is_known
from countwise.text.inflection import agreeing_verb
from countwise.text.sentence import Word
from countwise_training.tagger.draft import Draft

_PREPOSITIONS = ("in", "on", "at", "to", "for", "of", "with", "from", "about", "by")
# Slips of the pen, some of which look like an article or a quantifier
_LOOK_ALIKES = {
    "and": ("an",),
    "they": ("the", "there"),
    "then": ("the", "than"),
    "than": ("that", "then"),
    "their": ("there", "they"),
    "there": ("their", "they", "it"),
    "its": ("it's", "it", "his"),
    "your": ("you",),
    "as": ("a", "like"),
    "who": ("which", ""),
    "which": ("what", "who", ""),
    "too": ("to",),
    "very": ("so", "much"),
}
# The wrong part of speech: "very beauty", "is importance", "an interest book"
_ENDINGS = {
    "JJ": (("iful", "y"), ("ful", ""), ("ant", "ance"), ("ent", "ence"), ("ous", ""), ("ing", "")),
    "NN": (("ance", "ant"), ("ence", "ent"), ("iness", "y"), ("ness", ""), ("ment", "")),
    "RB": (("ily", "y"), ("ly", "")),
}


def add_noise(draft: Draft, random: Random, level: float) -> None:
    for word, piece in zip(draft.sentence, draft.pieces, strict=True):
        if draft.untouched(word.index) and not (piece.slot or piece.renumber):
            piece.text = _slip(word, random.random() / level, random)


def _slip(word: Word, chance: float, random: Random) -> str:
    text = word.text
    if word.lower in ARTICLES:
        swap = {"a": "an", "an": "a"}.get(text, text)
        return swap if chance < (0.1 if text == "an" else 0.01) else text
    if word.tag in ("VBZ", "VBP") and chance < 0.09:
        return agreeing_verb(word.lower, word.tag, plural=word.tag == "VBZ")
    if text in _LOOK_ALIKES and chance < (0.004 if text == "and" else 0.03):
        return random.choice(_LOOK_ALIKES[text])
    if word.tag == "POS" and chance < 0.2:
        return ""
    for ending, other in _ENDINGS.get(word.tag, ()) if chance < 0.06 else ():
        if text.endswith(ending) and is_known(confused := text.removesuffix(ending) + other):
            return confused if len(confused) > 3 else text
    if word.tag == "VB" and text.isalpha() and chance < 0.04:
        return text.removesuffix("e") + "ing" if len(text) > 3 else text
    if word.is_verb and chance < 0.1:
        return "" if word.lemma == "be" and chance < 0.03 else word.lemma
    if word.lower in _PREPOSITIONS and chance < 0.07:
        return "" if chance < 0.02 else random.choice(_PREPOSITIONS)
    if text in (",", ".", "it") and chance < 0.15:
        return ""
    if text[0].isupper() and chance < 0.06:
        return text.lower()
    if text.isalpha() and len(text) > 3 and random.random() < 0.02:
        return text.capitalize() if random.random() < 0.25 else _misspell(text, random)
    return text


def _misspell(text: str, random: Random) -> str:
    # The last letter stays: losing it could be a real number error.
    at = random.randrange(1, len(text) - 2)
    return random.choice(
        (
            text[:at] + text[at + 1 :],
            text[:at] + text[at] + text[at:],
            text[:at] + text[at + 1] + text[at] + text[at + 2 :],
            text[:at]
            + random.choice("aeiou" if text[at] in "aeiou" else ascii_lowercase)
            + text[at + 1 :],
        )
    )
