"""Train the claim detector, and write ../detect/weights.bin. See docs/training.md."""

import argparse
import os
from pathlib import Path

import torch

import lessons
from data import HERE, labelled, load
from fitting import kept
from pack import pack
from student import Student
from teacher import Teacher
from thresholds import average_precision, choose, report, screened
from vocabulary import Vocabulary, components

# The inputs and the cells of each network.
SMALL, LARGE = (32, 16), (128, 96)
# How many labelled sentences the teacher learns from, and how many others it scores.
STUDIED, TAUGHT = 110_000, 80_000


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("corpus", type=Path, help="a folder with a checkout OWNER+NAME of each repository")
    cli.add_argument("work", type=Path, help="a folder for checkpoints, from which a stopped run goes on")
    cli.add_argument("--test", action="store_true", help="also measure on the test set")
    args = cli.parse_args()
    work: Path = args.work
    work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    sentences = load(args.corpus)
    train, dev, pool = labelled(sentences, "train"), labelled(sentences, "dev"), lessons.unlabelled(sentences)
    teacher, vocabulary = Teacher(), Vocabulary(train + pool)
    vectors = kept(
        work / "words.pt",
        lambda: components(vocabulary.company(train + pool), teacher.word_vectors(list(vocabulary.words.values()))),
    )

    draft = Student(vocabulary, vectors, *LARGE)
    draft.learn(lessons.from_labels(train), 2, work / "draft.pt")
    guesses, on_dev = kept(work / "guesses.pt", lambda: draft.score(train + pool)), draft.score(dev)
    teacher.learn([train[i] for i in lessons.likeliest(guesses[: len(train)], STUDIED)], work / "teacher.pt")
    tried = lessons.read(teacher, dev, on_dev, len(dev) // 3, work / "dev")
    for name, scores in ("draft", on_dev), ("teacher", tried.scores), ("blend", lessons.blend(on_dev, tried)):
        print(f"{name}: average precision {average_precision(dev, scores):.3f}", flush=True)

    taught = lessons.read(teacher, pool, guesses[len(train) :], TAUGHT, work / "taught")
    everything = lessons.from_all(train, pool, guesses, taught)
    torch.set_num_threads(1)  # networks this small gain little from more
    small, large = Student(vocabulary, vectors, *SMALL), Student(vocabulary, vectors, *LARGE, lessons.HINTS)
    small.learn(everything, 3, work / "small.pt")
    large.start_from(draft)
    large.learn(everything, 4, work / "large.pt")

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
