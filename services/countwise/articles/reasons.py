"""Why an edit is right. A specific reason is given only where the sentence shows it."""

from itertools import pairwise

from countwise.articles.agreement import counting_word, is_numeral
from countwise.articles.findings import Reason
from countwise.articles.fixed_phrases import fixed_phrase
from countwise.articles.labels import Slot
from countwise.countability.nouns import Noun
from countwise.text.determiners import PARTNERS, POSSESSIVES, WANT_SINGULAR, word_set
from countwise.text.english import is_plain_word
from countwise.text.inflection import is_double_plural
from countwise.text.phrases import NounPhrase
from countwise.text.sentence import Word

_UNIQUE = word_set(
    "sun moon earth world sky universe internet environment equator future past horizon"
)
_RANKING = word_set(
    "first second third fourth fifth last next same only main whole following previous right "
    "wrong other"
)
_MEALS = word_set("breakfast lunch dinner supper")
_SPORTS = word_set(
    "football soccer tennis basketball volleyball baseball golf chess hockey rugby cricket "
    "badminton swimming handball karate judo yoga"
)
_TRANSPORT = word_set("bus car train plane taxi bike bicycle boat ship air sea subway metro tram")
_LIKING = word_set("like love hate prefer adore enjoy dislike")
_MEASURES = word_set(
    "lot lots number couple plenty majority group variety range amount hundreds thousands millions"
)
_MASS = ("uncountable", "mostly uncountable")
MAX_QUOTED_WORDS = 6


def quoted(words: list[Word]) -> str:
    text = words[0].text if words else ""
    for previous, word in pairwise(words):
        text += " " * (word.start > previous.end) + word.text
    return text


def _is_name(word: Word) -> bool:
    """The parser takes many a capitalised first word for a name, and the sun and the moon too."""
    opens_as_plain_word = word.index == 0 and is_plain_word(word.text)
    is_capitalised = word.is_proper and word.text[0].isupper()
    return is_capitalised and not opens_as_plain_word and word.lower not in _UNIQUE


def _new_phrase(phrase: NounPhrase, article: str, form: str) -> str:
    words = [*phrase.modifiers, phrase.head]
    text = quoted(words).removesuffix(phrase.head.text) + form
    if words[0].index == 0 and not any(map(_is_name, words)):
        text = text[0].lower() + text[1:]
    return f"{article} {text}".strip()


def for_article(phrase: NounPhrase, article: str, form: str, noun: Noun, plural: bool) -> Reason:
    values = {
        "article": article,
        "wrong": phrase.article.lower if phrase.article else "",
        "noun": form if _is_name(phrase.head) else form.lower(),
        "phrase": _new_phrase(phrase, article, form),
    }
    if fixed := fixed_phrase(phrase, article):
        return Reason("fixed_phrase", values | {"phrase": fixed})
    if not article:
        return Reason(_why_none(phrase, noun, plural), values)
    name, word = _why_the(phrase) if article == "the" else _why_a(phrase, noun, plural)
    depends_on_mention = name in ("known_thing", "first_mention")
    return Reason(name, values | {"word": word}, noun.lemma if depends_on_mention else "")


def _why_the(phrase: NounPhrase) -> tuple[str, str]:
    head, sentence = phrase.head, phrase.sentence
    words = [*phrase.modifiers, head]
    for word in words:
        if word.tag in ("JJS", "RBS"):
            graded = word.lower in ("most", "least") and word is not head
            return "superlative", quoted(sentence[word.index : word.index + 1 + graded]).lower()
    if words[0].lower in _RANKING or (words[0].tag == "JJ" and words[0].text[0].isdigit()):
        return "only_one_fits", words[0].lower
    if head.lower in _UNIQUE and not phrase.modifiers and head.child("prep", "relcl") is None:
        return "unique", ""
    if _is_name(head):
        return "name_with_the", ""
    if not head.is_noun:
        return "general_article", ""
    if (part := partitive(phrase)) in word_set("one some most many all none each both any"):
        return "part_of_group", part
    detail = next((w for w in head.children if w.index > head.index and _narrows(w)), None)
    # After a comma the words add to the noun without picking it out.
    if detail and sentence[head.index + 1].text != ",":
        return "identified", _opening_of(sentence, head, detail)
    return "known_thing", ""


def _narrows(word: Word) -> bool:
    return word.dep in ("relcl", "acl") or (word.dep == "prep" and word.lower == "of")


def _opening_of(sentence: list[Word], head: Word, detail: Word) -> str:
    """The words that describe the noun, as far as their own main word."""
    main = detail.child("pobj", "pcomp", "dobj") or detail
    words = sentence[detail.left_edge() : max(main.index, detail.index) + 1]
    return quoted(words[:MAX_QUOTED_WORDS]) + " …" * (len(words) > MAX_QUOTED_WORDS)


def _why_a(phrase: NounPhrase, noun: Noun, plural: bool) -> tuple[str, str]:
    head, governor = phrase.head, phrase.governor
    before = phrase.sentence[phrase.slot - 1].lower if phrase.slot else ""
    if plural or not head.is_noun or _is_name(head):
        return "general_article", ""
    if before in ("such", "what", "quite"):
        return "after_such", before
    is_role = (
        head.dep in ("attr", "oprd") and not governor.child("expl")
    ) or governor.lower == "as"
    if is_role and noun.category == "noun.person":
        return "job", ""
    if means_meat(phrase, noun):
        return "meat_one", ""
    if phrase.article:
        return "one_of_many", ""
    introduces = governor.child("expl") or head.dep == "dobj"
    if noun.noun_class in ("countable", "mostly countable"):
        return "first_mention" if introduces else "countable_singular", ""
    return "countable_here", ""


def means_meat(phrase: NounPhrase, noun: Noun) -> bool:
    bare = not phrase.article and not phrase.determiners and not phrase.modifiers
    liked = phrase.head.dep == "dobj" and phrase.governor.lemma in _LIKING
    return bare and liked and noun.category == "noun.animal" and noun.lemma not in ("animal", "pet")


def _why_none(phrase: NounPhrase, noun: Noun, plural: bool) -> str:
    head = phrase.head
    following = phrase.sentence[phrase.slot + 1]
    if following.lower in POSSESSIVES | word_set(
        "this that these those another each every a an the"
    ):
        return "two_determiners"
    if not head.is_noun:
        return (
            "no_noun"
            if head.tag in ("JJ", "JJR", "RB", "VBN") and phrase.written_article == "a"
            else "general_none"
        )
    if phrase.governor.lower == "by" and head.lemma in _TRANSPORT and not plural:
        return "transport"
    if not phrase.modifiers and head.lower in _MEALS | _SPORTS:
        return "meal" if head.lower in _MEALS else "sport"
    if _is_name(head):
        return "name_without_the"
    if phrase.written_article == "a":
        if plural:
            return "plural_a"
        return "uncountable_a" if noun.can_be_mass else "general_none"
    if head.child("nummod") or following.lower in ("next", "last") or phrase.determiners:
        return "general_none"
    return "general_statement" if plural or noun.noun_class != "countable" else "general_none"


def follows_one_of(phrase: NounPhrase) -> bool:
    return partitive(phrase) in ("one", "each", "both", "many", "several", "two", "three")


def partitive(phrase: NounPhrase) -> str:
    governor = phrase.governor
    return (
        phrase.sentence[governor.index - 1].lower
        if governor.lower == "of" and governor.index
        else ""
    )


def for_number(phrase: NounPhrase, form: str, noun: Noun, plural: bool, article: Slot) -> Reason:
    name, word = _why_number(phrase, noun, plural, article)
    return Reason(name, {"noun": form, "wrong": phrase.head.lower, "word": word})


def _why_number(phrase: NounPhrase, noun: Noun, plural: bool, article: Slot) -> tuple[str, str]:
    head = phrase.head
    if is_double_plural(head.lower):
        return "already_plural", ""
    if not plural and noun.noun_class in _MASS:
        return "uncountable_plural", ""
    if head.dep in ("compound", "nmod") and not plural:
        return "noun_before_noun", ""
    counter = counting_word(phrase) or next(
        (w for w in phrase.words[:-1] if w.lower in PARTNERS), None
    )
    if (
        counter
        and plural
        and (
            is_numeral(counter)
            or counter.lower in word_set("many few fewer several both these those various numerous")
        )
    ):
        return "plural_after", counter.lower
    if counter and not plural and counter.lower in WANT_SINGULAR | {"this", "that"}:
        return "singular_after", counter.lower
    if not plural and phrase.written_article == "a" and article == Slot.KEEP:
        return "singular_after", phrase.sentence[phrase.slot].lower
    if plural and (follows_one_of(phrase) or partitive(phrase) in _MEASURES):
        part = partitive(phrase)
        return "one_of" if part == "one" else "plural_after", f"{'a ' * (part == 'lot')}{part} of"
    verb = next(iter(phrase.finite_verbs()), None)
    if verb and verb.lower in (("are", "were", "have") if plural else ("is", "was", "has")):
        return "verb_number", verb.lower
    if not plural:
        return "singular_meant", ""
    if means_meat(phrase, noun):
        return "meat", ""
    if (
        not phrase.determiners
        and (article == Slot.NONE or not phrase.article)
        and article != Slot.THE
    ):
        return "general_plural", ""
    return "plural_meant", ""
