"""Words that stand before a noun, and the number that each asks for."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = word_set("a an the")
PREDETERMINERS = word_set("such quite rather what half all both twice")
WANT_SINGULAR = word_set("another each every one either neither")
WANT_PLURAL = word_set(
    "many few fewer fewest several both these those various numerous countless multiple"
)
WANT_MASS = word_set("much less enough sufficient")
QUANTIFIERS = (
    WANT_SINGULAR
    | WANT_PLURAL
    | WANT_MASS
    | word_set("some any no all more most this that which what whatever whose")
)

# The partner of each word for the other number or the other reading.
FOR_PLURAL = {
    "this": "these",
    "that": "those",
    "much": "many",
    "little": "few",
    "less": "fewer",
    "amount": "number",
    "amounts": "numbers",
}
FOR_SINGULAR = {plural: singular for singular, plural in FOR_PLURAL.items()}
PARTNERS = FOR_PLURAL | FOR_SINGULAR

POSSESSIVES = word_set("my your his her its our their")
PREPOSITIONS = word_set(
    "of in on at to for with from by about as into over under after before between through during "
    "without"
)
CLAUSE_OPENERS = word_set("and but or so because when if while although then i he she we they")
AUXILIARIES = word_set(
    "be am is are was were been being have has had do does did will would can could shall should "
    "may might must"
)
FUNCTION_WORDS = ARTICLES | QUANTIFIERS | POSSESSIVES | PREPOSITIONS | CLAUSE_OPENERS | AUXILIARIES
