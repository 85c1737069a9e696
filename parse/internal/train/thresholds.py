"""Turning scores into levels, and measuring them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score, precision_recall_curve

from data import Scores, Sentence, are

# The precision asked of high on the development set.
HIGH_PRECISION = 0.90
# The share of universal claims that the small network may keep from the large one.
SCREEN_LOSS = 0.01

type Flags = NDArray[np.bool_]


class Thresholds(NamedTuple):
    """In log odds, and in the order of scorer.Thresholds."""

    screen: float
    likely: float
    high: float
    behaviour: float


def levels(sentences: list[Sentence], scores: Scores, least: Thresholds) -> dict[str, Flags]:
    """Judge as judge in ../detect/judge.go does."""
    rulings = [(not s.vetoed, s.cued, s.doubtful, s.plain, s.nearly_plain, s.bare) for s in sentences]
    asserted, cued, doubtful, plain, nearly_plain, bare = np.array(rulings).T
    universal, behaviour = scores.T
    likely, sure = universal >= least.likely, universal >= least.high
    high = asserted & (plain | (nearly_plain & likely) | (sure & ~doubtful))
    either = high | (asserted & (bare | likely))
    return {
        "high": high,
        "high and likely": either,
        "behaviour": asserted & cued & ~either & (behaviour >= least.behaviour),
    }


def screened(small: Scores, large: Scores, screen: float) -> Scores:
    """Score as Score in ../scorer/model.go does."""
    return np.where(small[:, :1] >= screen, large, small)


def best_f1(wanted: Flags, scores: NDArray[np.float32]) -> float:
    """Return the middle of the thresholds that are near the best F1, which is steadier than the peak."""
    precision, recall, thresholds = precision_recall_curve(wanted, scores)
    f1 = (2 * precision * recall / np.maximum(precision + recall, 1e-9))[:-1]
    return float(np.median(thresholds[f1 >= f1.max() - 0.01]))


def choose(dev: list[Sentence], small: Scores, large: Scores) -> Thresholds:
    universal, behaviour = are("universal", dev), are("behaviour", dev)
    likely = best_f1(universal, large[:, 0])
    screen = float(np.quantile(small[large[:, 0] >= likely, 0], SCREEN_LOSS))
    least = Thresholds(min(screen, likely), likely, np.inf, 0)
    scores = screened(small, large, least.screen)
    rest = scores[:, 0] < likely
    judged = rest & [s.cued for s in dev]
    least = least._replace(behaviour=best_f1(behaviour[judged], scores[judged, 1]))
    for high in np.sort(scores[~rest, 0]).tolist():
        if universal[levels(dev, scores, least._replace(high=high))["high"]].mean() >= HIGH_PRECISION:
            return least._replace(high=high)
    raise SystemExit(f"no threshold gives high a precision of {HIGH_PRECISION}")


def average_precision(sentences: list[Sentence], scores: Scores) -> float:
    ranked = np.where([s.vetoed for s in sentences], scores.min(), scores[:, 0])
    return float(average_precision_score(are("universal", sentences), ranked))


def report(name: str, sentences: list[Sentence], scores: Scores, least: Thresholds) -> None:
    print(f"{name}: {len(sentences)} sentences, average precision {average_precision(sentences, scores):.3f}")
    for level, flagged in levels(sentences, scores, least).items():
        wanted = are("behaviour" if level == "behaviour" else "universal", sentences)
        right, found, real = (int(flags.sum()) for flags in (flagged & wanted, flagged, wanted))
        print(
            f"  {level:16} precision {right / max(found, 1):.2f}  recall {right / real:.2f}"
            f"  F1 {2 * right / (found + real):.2f}  ({right} right of {found} flagged, {real} labelled)"
        )
