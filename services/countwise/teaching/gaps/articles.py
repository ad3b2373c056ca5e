"""Article gaps. "The" nearly always fits as well, so it is offered only where grammar decides."""

from collections.abc import Iterator

from countwise.articles.findings import Reason
from countwise.articles.reasons import for_article
from countwise.teaching.gaps.target import Target
from countwise.teaching.records import Gap
from countwise.text.determiners import word_set
from countwise.text.sentence import Word
from countwise.text.sound import first_sound, indefinite_article

_OTHER_FORM = {"a": "an", "an": "a"}
# "She became captain" and "he plays guitar" are right without an article.
_OFFICES = word_set(
    "captain president chairman chair head manager director king queen leader chief boss mayor "
    "governor minister secretary editor champion principal coach professor emperor prince princess "
    "host owner assistant deputy commander officer judge goalkeeper witness star partner"
)
_SORTS = word_set("kind sort type")
_ONE_OF_A_KIND = word_set("sun moon internet equator universe")
_TRAVELLING = word_set("go come travel get arrive leave return commute send")


def article_gaps(target: Target) -> Iterator[Gap]:
    phrase = target.phrase
    if not phrase.takes_article or phrase.determiners:
        return
    if phrase.article is None:
        yield from _bare(target)
    elif phrase.written_article == "the":
        yield from _definite(target, phrase.article)
    elif target.reading == "countable" and not target.head.is_plural:
        yield from _indefinite(target, phrase.article)


def _why(target: Target, article: str) -> Reason:
    head = target.head
    return for_article(target.phrase, article, head.text, target.noun, head.is_plural)


def _indefinite(target: Target, article: Word) -> Iterator[Gap]:
    following = target.phrase.sentence[article.index + 1]
    sound = first_sound(following.text)
    if sound == "either" or article.lower != indefinite_article(following.text):
        return
    other, needed = _OTHER_FORM[article.lower], _needs_article(target, article)
    if needed and target.word_before(article.index) == "such":
        reason = _why(target, article.lower)
        yield target.gap(("article",), "wrong_article", [article], ("the", other, ""), reason)
    elif needed:
        phrase = " ".join(word.text for word in [*target.phrase.modifiers, target.head])
        values = {"noun": target.head.text, "phrase": f"{article.lower} {phrase}"}
        reason = Reason("countable_singular", values)
        yield target.gap(("article", "error"), "missing_article", [article], ("", other), reason)
    reason = Reason(f"{sound}_sound", {"word": following.text})
    if sound == "vowel" or following.lower[0] in "aeiou":  # slips that learners really make
        yield target.gap(("article", "error"), "a_an", [article], (other,), reason)
    elif not needed:
        yield target.gap(("article",), "a_an", [article], (other,), reason)


def _needs_article(target: Target, article: Word) -> bool:
    head, governor = target.head, target.phrase.governor
    modifiers = target.phrase.modifiers
    if not target.always_counted or (modifiers and modifiers[0].lower in ("little", "few")):
        return False
    if target.word_before(article.index) in ("what", "half", "and", "or", "quite"):
        return False
    if head.dep == "pobj":  # "by bus", "in hospital", "kind of dog"
        owner = target.phrase.sentence[governor.head].lemma
        return governor.lower not in ("by", "at", "in", "on", "to", "as") and owner not in _SORTS
    if head.dep == "attr":
        return head.lemma not in _OFFICES
    return head.dep in ("dobj", "nsubj", "nsubjpass") and governor.lemma not in ("play", "learn")


def _definite(target: Target, article: Word) -> Iterator[Gap]:
    head, modifiers, reason = target.head, target.phrase.modifiers, _why(target, "the")
    first = modifiers[0].lower if modifiers else ""
    if reason.name == "superlative":
        # Not "most people", "a best friend" or "a most unusual day"
        compared = head.child("prep", "relcl") is not None and head.dep != "nsubj"
        graded = len(modifiers) > 1 and modifiers[1].tag != "NN" and compared
        sure = (
            graded if first in ("most", "least") else modifiers[0].tag == "JJS" if first else False
        )
        sure = sure and (compared or first != "best") and head.lemma != "friend"
    elif reason.name == "only_one_fits":
        sure = first == "same" or (first == "only" and target.is_described_after)
        sure = sure and (first == "same" or not (head.is_plural or target.is_mass))
    else:
        sure = reason.name == "unique" and head.lower in _ONE_OF_A_KIND
    if sure:
        indefinite = indefinite_article(target.phrase.sentence[article.index + 1].text)
        # "a lot of sun" and "no internet" show that these two also go bare.
        wrong = (indefinite,) if head.lower in ("sun", "internet") else (indefinite, "")
        yield target.gap(("article", "error"), "wrong_article", [article], wrong, reason)


def _opens_phrase(target: Target) -> bool:
    """The word before surely belongs to no noun phrase, however the parser joined it."""
    if not target.head.index:
        return True
    previous = target.phrase.sentence[target.head.index - 1]
    governs = previous is target.phrase.governor and previous.tag not in ("VBG", "VBN", "VBP")
    return governs and previous.lower != "of" and not previous.is_noun


def _bare(target: Target) -> Iterator[Gap]:
    phrase, head = target.phrase, target.head
    opener = phrase.sentence[phrase.slot]
    fitting = indefinite_article(opener.text)
    both_forms = (fitting, _OTHER_FORM[fitting])
    if head.dep not in ("dobj", "pobj", "attr", "nsubj") or phrase.slot != phrase.first:
        return
    reason, governor = _why(target, ""), phrase.governor
    travels = reason.name == "transport" and phrase.sentence[governor.head].lemma in _TRAVELLING
    if travels or (reason.name == "sport" and governor.lemma == "play"):
        wrong = ("the", fitting)
        yield target.gap(("article", "error"), "needless_article", [], wrong, reason)
    elif opener is not head or not _opens_phrase(target):
        return
    elif target.is_plural:
        reason = Reason("plural_a", {"wrong": fitting, "noun": head.lower})
        yield target.gap(("article", "error"), "needless_article", [], both_forms, reason)
    elif target.never_counted and not target.is_described_after:
        reason = Reason("uncountable_a", {"noun": head.lower})
        yield target.gap(("article", "error"), "uncountable", [], both_forms, reason)
