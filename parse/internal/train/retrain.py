"""Train the claim detector, and write ../detect/weights.bin. See docs/training.md."""

import argparse
import os
import random
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from data import HERE, Scores, Sentence, labelled, load, targets
from fitting import save
from pack import pack
from student import Student, Vocabulary
from teacher import Teacher
from thresholds import average_precision, choose, report, screened

# The inputs and the cells of each network.
SMALL, LARGE = (32, 16), (128, 96)
# The teacher scores this many unlabelled sentences, the likeliest claims first, and saves its work in chunks.
TAUGHT, CHUNK = 36_000, 2_000
# The draft errs elsewhere than the teacher, so a blend of their scores is better than either.
DRAFT_SHARE = 0.25
# A student also sees this many of the rest, with the draft's scores.
UNTAUGHT = 12_000


def unlabelled(sentences: list[Sentence]) -> list[Sentence]:
    """Return the different sentences that a student may learn from and that have no label."""
    known = {s.text for s in sentences if s.label}
    usable = (s for s in sentences if s.part == "train" and not s.vetoed and s.text not in known)
    return list({s.text: s for s in usable}.values())


def probabilities(scores: Scores) -> NDArray[np.float32]:
    return torch.from_numpy(scores).sigmoid().numpy()


def teach(teacher: Teacher, sentences: list[Sentence], path: Path) -> Scores:
    chunks = torch.load(path) if path.exists() else []
    for start in range(len(chunks) * CHUNK, len(sentences), CHUNK):
        chunks.append(torch.from_numpy(teacher.score(sentences[start : start + CHUNK])))
        save(chunks, path)
        print(f"taught {start + len(chunks[-1])} of {len(sentences)}", flush=True)
    return torch.cat(chunks).numpy()


def lessons(
    sentences: list[Sentence], draft: Student, teacher: Teacher, work: Path
) -> tuple[list[Sentence], NDArray[np.float32]]:
    """Return what the students learn from. The draft tells where the teacher's time is best spent."""
    known, pool = labelled(sentences, "train"), unlabelled(sentences)
    guesses = draft.score(pool)
    order = np.argsort(-(probabilities(guesses) @ [1, 0.3]), kind="stable").tolist()
    taught, untaught = [pool[i] for i in order[:TAUGHT]], random.Random(0).sample(order[TAUGHT:], UNTAUGHT)
    scores = (1 - DRAFT_SHARE) * teach(teacher, taught, work / "taught.pt") + DRAFT_SHARE * guesses[order[:TAUGHT]]
    wanted = [targets(known), probabilities(scores), probabilities(guesses[untaught])]
    return known + taught + [pool[i] for i in untaught], np.concatenate(wanted)


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("corpus", type=Path, help="a folder with a checkout OWNER+NAME of each repository")
    cli.add_argument("work", type=Path, help="a folder for checkpoints, from which a stopped run goes on")
    cli.add_argument("--test", action="store_true", help="also measure on the test set")
    args = cli.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    sentences = load(args.corpus)
    train, dev = labelled(sentences, "train"), labelled(sentences, "dev")
    teacher = Teacher()
    teacher.learn(train, args.work / "teacher.pt")
    print(f"teacher: average precision {average_precision(dev, teacher.score(dev)):.3f}", flush=True)

    vocabulary = Vocabulary([s for s in sentences if s.part == "train"])
    vectors = teacher.word_vectors(list(vocabulary.words().values()))
    draft, small, large = (Student(vocabulary, *size, vectors) for size in (LARGE, SMALL, LARGE))
    draft.learn(train, targets(train), 4, args.work / "draft.pt")
    shown, wanted = lessons(sentences, draft, teacher, args.work)
    small.learn(shown, wanted, 3, args.work / "small.pt")
    large.learn(shown, wanted, 5, args.work / "large.pt")

    least = choose(dev, small.score(dev), large.score(dev))
    print(least)
    for part in ("dev", "test") if args.test else ("dev",):
        held = labelled(sentences, part)
        report(part, held, screened(small.score(held), large.score(held), least.screen), least)
    partial = HERE.parent / "detect" / "weights.partial"
    partial.write_bytes(pack(small, large, least))
    os.replace(partial, partial.with_suffix(".bin"))


if __name__ == "__main__":
    main()
