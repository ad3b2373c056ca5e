"""Dictionary forms, noun number and verb agreement."""

from functools import lru_cache

import lemminflect

from countwise.text.determiners import word_set

_INFLECTED_TAGS = {"NNS": "NOUN", "JJR": "ADJ", "JJS": "ADJ"} | dict.fromkeys(
    ("VBZ", "VBP", "VBD", "VBN", "VBG"), "VERB"
)
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"}
# Everyday plurals where the inflection library gives a learned or rare one, or none.
_PLURALS = {
    "person": "people",
    "foot": "feet",
    "penny": "pennies",
    "medium": "media",
    "stadium": "stadiums",
    "formula": "formulas",
    "index": "indexes",
    "genius": "geniuses",
    "forum": "forums",
    "photo": "photos",
    "context": "contexts",
    "leaf": "leaves",
    "life": "lives",
}
_SINGULARS = {plural: singular for singular, plural in _PLURALS.items() if plural != "media"}
UNCHANGED_IN_PLURAL = word_set(
    "sheep fish deer aircraft spacecraft series species means salmon trout offspring moose "
    "crossroads headquarters bison cod barracks shrimp swine dice"
)
PLURAL_ONLY = word_set(
    "clothes trousers pants jeans shorts pyjamas pajamas scissors pliers tweezers binoculars "
    "sunglasses goggles tights leggings overalls underpants belongings earnings outskirts "
    "surroundings congratulations thanks goods groceries premises proceeds valuables whereabouts "
    "police cattle clergy riches odds leftovers tongs"
)
SINGULAR_IN_FORM_OF_PLURAL = word_set(
    "news physics mathematics maths economics politics athletics gymnastics aerobics linguistics "
    "genetics electronics robotics logistics informatics diabetes measles mumps rabies billiards "
    "data"
)
_OWN_LEMMAS = UNCHANGED_IN_PLURAL | PLURAL_ONLY | SINGULAR_IN_FORM_OF_PLURAL | {"people", "media"}
_DOUBLE_PLURALS = word_set("peoples childrens mens womens feets teeths mices geeses")
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do", "'s": "'re"}
_SINGULAR_VERBS = {plural: singular for singular, plural in _PLURAL_VERBS.items()}


def lemma_of(lower: str, tag: str) -> str:
    part_of_speech = _INFLECTED_TAGS.get(tag)
    return _look_up_lemma(lower, part_of_speech) if part_of_speech else lower


@lru_cache(maxsize=10_000)
def _look_up_lemma(lower: str, part_of_speech: str) -> str:
    if part_of_speech == "VERB" and lower in _CLITICS:
        return _CLITICS[lower]
    if not (lower.isascii() and lower.isalpha()) or len(lower) > 40:
        return lower
    if part_of_speech != "NOUN":
        return str(next(iter(lemminflect.getLemma(lower, part_of_speech)), lower))
    if lower in _OWN_LEMMAS:
        return lower
    lemmas = lemminflect.getLemma(lower, "NOUN")
    # The library lists some plurals as their own lemma first ("glasses", "works").
    return _SINGULARS.get(lower) or next((str(x) for x in lemmas if x and x != lower), lower)


def singular_of(noun: str) -> str:
    return _SINGULARS.get(noun) or lemma_of(noun, "NNS")


@lru_cache(maxsize=5_000)
def plural_of(noun: str) -> str:
    """The plural, made by rule for a noun that has none ("informations")."""
    if noun in _OWN_LEMMAS:
        return noun
    listed = (x for x in lemminflect.getInflection(noun, "NNS") if x != noun)
    return _PLURALS.get(noun) or next(listed, None) or regular_plural(noun)


def regular_plural(noun: str) -> str:
    if noun.endswith(("s", "x", "z", "ch", "sh")):
        return noun + "es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + "s"


def agreeing_verb(lower: str, tag: str, plural: bool) -> str:
    """A finite verb's form for a plural or a singular third-person subject."""
    if lower in _PLURAL_VERBS or lower in _SINGULAR_VERBS:
        return (_PLURAL_VERBS if plural else _SINGULAR_VERBS).get(lower, lower)
    if plural and tag == "VBZ":
        return lemma_of(lower, tag)
    if not plural and tag == "VBP":
        return str(next(iter(lemminflect.getInflection(lower, "VBZ")), lower))
    return lower


def match_case(model: str, word: str) -> str:
    """`word` with the capitals of `model`."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def is_double_plural(noun: str) -> bool:
    """An irregular plural with "-s" added again."""
    return noun in _DOUBLE_PLURALS
