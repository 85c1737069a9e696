"""What the students learn from. The teacher is slow, so it reads only the sentences that a draft ranks highest."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from data import Scores, Sentence, targets
from fitting import kept
from teacher import Teacher
from vocabulary import components

# The teacher saves its work after this many sentences.
CHUNK = 5_000
# The draft errs elsewhere than the teacher, so a blend of their scores is better than either.
DRAFT_SHARE = 0.4
# A student also learns to give this many numbers of the teacher's summary, which says more than a score does.
HINTS = 32
# A sentence is dull if the draft scores it below this. An epoch sees a share of those that have a label,
# and of those that the teacher did not read.
DULL, DULL_SHARE, UNTAUGHT_SHARE = -4.0, 0.3, 0.04


class Lessons(NamedTuple):
    sentences: list[Sentence]
    # wanted has a row for each sentence: the probability of each kind, and then any hints.
    wanted: NDArray[np.float32]
    # chances holds how likely an epoch is to see each sentence.
    chances: NDArray[np.float64]


def probabilities(scores: Scores) -> NDArray[np.float32]:
    return torch.from_numpy(scores).sigmoid().numpy()


def likeliest(scores: Scores, count: int) -> list[int]:
    """Return the rows of the likeliest claims."""
    rows: list[int] = np.argsort(-(probabilities(scores) @ [1, 0.1]), kind="stable")[:count].tolist()
    return rows


def unlabelled(sentences: list[Sentence]) -> list[Sentence]:
    """Return the different sentences that a student may learn from and that have no label."""
    known = {s.text for s in sentences if s.label}
    usable = (s for s in sentences if s.part == "train" and not s.vetoed and s.text not in known)
    return list({s.text: s for s in usable}.values())


class Reading(NamedTuple):
    """What the teacher made of some rows. The scores are of all rows, with the draft's for the rest."""

    rows: list[int]
    summaries: Tensor
    scores: Scores


def read(teacher: Teacher, sentences: list[Sentence], guesses: Scores, count: int, folder: Path) -> Reading:
    rows, chunks = likeliest(guesses, count), []
    folder.mkdir(exist_ok=True)
    for start in range(0, len(rows), CHUNK):
        chunk = [sentences[i] for i in rows[start : start + CHUNK]]
        chunks.append(kept(folder / f"{start}.pt", partial(teacher.summaries, chunk)))
        print(f"{folder.name}: {start + len(chunk)} of {len(rows)}", flush=True)
    summaries, scores = torch.cat(chunks), guesses.copy()
    scores[rows] = teacher.head(summaries).detach().numpy()
    return Reading(rows, summaries, scores)


def blend(guesses: Scores, reading: Reading) -> Scores:
    return DRAFT_SHARE * guesses + (1 - DRAFT_SHARE) * reading.scores


def from_labels(train: list[Sentence]) -> Lessons:
    return Lessons(train, targets(train), np.ones(len(train)))


def from_all(train: list[Sentence], pool: list[Sentence], guesses: Scores, taught: Reading) -> Lessons:
    """The guesses are the draft's, for train and then for pool."""
    rows = len(train) + np.array(taught.rows)
    kinds = np.concatenate([targets(train), probabilities(blend(guesses[len(train) :], taught))])
    hints = np.full((len(kinds), HINTS), np.nan, dtype=np.float32)
    hints[rows] = components(taught.summaries)[:, :HINTS].numpy()
    chances = np.where(guesses[:, 0] < DULL, DULL_SHARE, 1)
    chances[len(train) :] = UNTAUGHT_SHARE
    chances[rows] = 1
    return Lessons(train + pool, np.hstack([kinds, hints]), chances)
