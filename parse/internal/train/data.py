"""The sentences of the corpus and the invented ones, with their labels."""

import csv
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).resolve().parent
KINDS = ("universal", "behaviour")
PARTS = ("train", "dev", "test")
# Besides its records, these documents of a repository give sentences without labels.
GUIDANCE = re.compile(
    "(?i)adr|decision|architect|design|convention|guideline|standard|rule|principle|invariant"
    "|agents|claude|contribut|secur|notes/"
)

# The probabilities of universal and behaviour that a label stands for, as a clear or a close call. They are estimates.
TARGETS = {
    ("universal", False): (1.0, 0.0),
    ("universal", True): (0.7, 0.1),
    ("behaviour", False): (0.0, 1.0),
    ("behaviour", True): (0.2, 0.7),
    ("none", False): (0.0, 0.0),
    ("none", True): (0.2, 0.25),
}

# Scores has a row for each sentence and a column of log odds for each kind.
type Scores = NDArray[np.float32]


@dataclass(slots=True)
class Sentence:
    """A row that ./export wrote. part is that of its repository, and label is empty if it has none."""

    path: str
    offset: int
    end_offset: int
    role: str
    label: str
    text: str
    heading: str
    lead_in: str
    tokens: NDArray[np.uint32]
    words: list[str]
    vetoed: bool
    cued: bool
    doubtful: bool
    plain: bool
    nearly_plain: bool
    bare: bool
    part: str = "train"
    close_call: bool = False

    @property
    def repository(self) -> str:
        return self.path.partition("/")[0]


def read_table(name: str) -> list[dict[str, str]]:
    with open(HERE / "labels" / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def export(what: str, folder: Path) -> Iterator[Sentence]:
    command = ["go", "run", "./export", what, str(folder.resolve())]
    with subprocess.Popen(command, cwd=HERE, stdout=subprocess.PIPE) as process:
        for line in process.stdout or ():
            row = json.loads(line)
            tokens, words = np.array(row["tokens"], dtype=np.uint32), list(map(sys.intern, row["words"]))
            yield Sentence(**row | {"tokens": tokens, "words": words})
    if process.returncode != 0:
        raise SystemExit(f"could not export the {what} in {folder}")


def overlap(sentence: Sentence, start: int, end: int) -> int:
    """Count the bytes that two stretches share, if they are at least half of the shorter."""
    shared = min(sentence.end_offset, end) - max(sentence.offset, start)
    return shared if 2 * shared >= min(sentence.end_offset - sentence.offset, end - start) else 0


def load(corpus: Path) -> list[Sentence]:
    """Read the sentences of the listed repositories, and the invented ones."""
    repositories = {row["repository"].replace("/", "+"): row for row in read_table("repositories.tsv")}
    by_path = defaultdict(list)
    for sentence in export("records", corpus):
        name, _, path = sentence.path.partition("/")
        if name not in repositories:
            continue
        in_record = path.startswith(tuple(repositories[name]["paths"].split(",")))
        if in_record or (sentence.cued and GUIDANCE.search(path)):
            sentence.part = repositories[name]["part"]
            by_path[sentence.path].append(sentence)
    for part in PARTS:
        path = ""
        for row in read_table(f"{part}.tsv"):
            path = row["path"] or path
            if path not in by_path:
                raise SystemExit(f"labels/{part}.tsv names {path}, which is not in {corpus}")
            start, end = int(row["offset"]), int(row["end_offset"])
            nearest = max(by_path[path], key=lambda s: overlap(s, start, end))
            if overlap(nearest, start, end) > 0:
                nearest.label, nearest.close_call = row["label"], row["call"] == "close"
    found = [s for sentences in by_path.values() for s in sentences]
    # Repositories copy from each other, and what is measured must not have been learnt.
    held_out = {s.text for s in found if s.label and s.part != "train"}
    found = [s for s in found if (s.text not in held_out if s.part == "train" else s.label)]
    return found + list(export("examples", HERE / "examples"))


def labelled(sentences: list[Sentence], part: str) -> list[Sentence]:
    return [s for s in sentences if s.part == part and s.label not in ("", "disputed")]


def targets(sentences: list[Sentence]) -> NDArray[np.float32]:
    """Return each sentence's label as a probability for each kind."""
    return np.array([TARGETS[s.label, s.close_call] for s in sentences], dtype=np.float32)


def are(kind: str, sentences: list[Sentence]) -> NDArray[np.bool_]:
    return np.array([s.label == kind for s in sentences])
