"""The training steps, in order. Each reads what earlier ones left in the work folder."""

import lzma
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from countwise.articles import calibration, maxent, rules, tagger
from countwise.countability import bayes
from countwise.teaching import bank, collocations
from countwise.text import parser, vocabulary
from countwise_training import fit_parser
from countwise_training.bank import compile_bank, read_sources
from countwise_training.calibrate import calibrate
from countwise_training.collocations import count_collocations
from countwise_training.corpus import load_teacher, parse_corpus
from countwise_training.evaluation.references import read_corrected
from countwise_training.extraction import extract, read_article_examples, read_noun_examples
from countwise_training.fit_articles import fit_maxent, induce_rules
from countwise_training.fit_bayes import fit_bayes
from countwise_training.manifest import record
from countwise_training.noun_classes import becl_mass_shares, checked_classes
from countwise_training.progress import counting, tracked
from countwise_training.shards import example_files, is_held_out
from countwise_training.vocabulary import build_vocabulary


@dataclass(frozen=True)
class Places:
    corpus: Path
    becl: Path
    wordnet: Path
    tune: Path
    teacher: str
    base_parser: str
    work: Path
    models: Path

    @property
    def parsed(self) -> Path:
        return self.work / "parsed"

    def corpus_files(self) -> list[Path]:
        if files := sorted(self.corpus.glob("*.txt.xz")):
            return files
        raise FileNotFoundError(
            f"{self.corpus} has no *.txt.xz files. Name the corpus with --corpus."
        )


def parse(places: Places) -> None:
    files = tracked(places.corpus_files(), "Parsing")
    parse_corpus(files, load_teacher(places.teacher), places.parsed)


def words(places: Places) -> None:
    texts = (
        lzma.decompress(f.read_bytes()).decode()
        for f in tracked(places.corpus_files(), "Counting words")
    )
    built = build_vocabulary(places.wordnet, texts)
    built.save(places.models)
    figures = {"words": len(built.words), "nouns": len(built.noun_categories)}
    record(places.models, "words", [vocabulary.FILE], "the corpus; WordNet 3.0", dict(figures))


def examples(places: Places) -> None:
    known, folder = vocabulary.Vocabulary.load(places.models), places.work / "examples"
    folder.mkdir(exist_ok=True)
    for shard in tracked(sorted(places.parsed.glob("*.spacy")), "Extracting examples"):
        if not (target := folder / f"{shard.stem}.npz").exists():
            extract(shard, known, target)


def learner_parser(places: Places) -> None:
    with counting("Tuning the parser", fit_parser.STEPS) as report:
        figures = fit_parser.fit_parser(
            places.base_parser, places.parsed, places.models / parser.FOLDER, report
        )
    data = "en_core_web_sm 3.8.0; corpus sentences with articles dropped or added"
    record(places.models, "parser", [parser.FOLDER], data, dict(figures))


def countability(places: Places) -> None:
    found = read_noun_examples(example_files(places.work))
    with counting("Counting noun contexts"):
        known = vocabulary.Vocabulary.load(places.models)
        model = fit_bayes(found, known, becl_mass_shares(places.becl), checked_classes())
    model.save(places.models)
    figures = {"nouns": len(model.nouns), "labelled_uses": int(model.uses.sum())}
    data = "the whole corpus; BECL; model-labelled noun classes; model-written cue words"
    record(places.models, "countability", [bayes.FILE], data, dict(figures))


def articles(places: Places) -> None:
    rows, written = read_article_examples(
        [f for f in example_files(places.work) if not is_held_out(f)]
    )
    with counting("Fitting maximum entropy"):
        fit_maxent(rows, written).save(places.models)
    with counting("Inducing rules"):
        induced = induce_rules(rows, written)
    induced.save(places.models)
    figures = {"noun_phrases": len(rows), "rules": len(induced.keys)}
    data = "the corpus less its held-out shards"
    record(places.models, "articles", [maxent.FILE, rules.FILE], data, dict(figures))


def neural_tagger(places: Places) -> None:
    from countwise_training.tagger.build import build_tagger  # only this step needs PyTorch

    teacher = load_teacher(places.teacher)
    figures = build_tagger(places.parsed, teacher, places.work, places.models / tagger.FOLDER)
    data = "pretrained encoders; the corpus with injected errors; model-written learner texts"
    record(places.models, "tagger", [tagger.FOLDER], data, dict(figures))


def confidence(places: Places) -> None:
    """Calibrates the installed models, so copy new ones into the package first."""
    rows = read_corrected(places.tune)
    calibrate(tracked(rows, "Calibrating"), places.models)
    data = "Write & Improve, tuning part"
    record(places.models, "calibration", [calibration.FILE], data, {"sentences": len(rows)})


def noun_frames(places: Places) -> None:
    found = count_collocations(tracked(sorted(places.parsed.glob("*.spacy")), "Counting frames"))
    found.save(places.models)
    figures = {"nouns": len({key.split()[0] for key in found.lines})}
    record(
        places.models,
        "collocations",
        [collocations.FILE],
        "the whole corpus; model-written modifiers",
        dict(figures),
    )


def example_bank(places: Places) -> None:
    """Scores with the installed models, so copy new ones into the package first."""
    compiled = compile_bank(tracked(list(read_sources().items()), "Scoring the example bank"))
    compiled.save(places.models)
    entries = [entry for entries in compiled.nouns.values() for entry in entries]
    figures = {"nouns": len(compiled.nouns), "sentences": sum(len(e.examples) for e in entries)}
    record(places.models, "bank", [bank.FILE], "model-written examples", dict(figures))


STEPS: dict[str, Callable[[Places], None]] = {
    "parse": parse,
    "words": words,
    "examples": examples,
    "parser": learner_parser,
    "countability": countability,
    "articles": articles,
    "tagger": neural_tagger,
    "calibration": confidence,
    "collocations": noun_frames,
    "bank": example_bank,
}
