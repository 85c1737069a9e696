"""The features that the students know, and the vectors that their words start from."""

from collections import Counter
from itertools import groupby

import numpy as np
import torch
from scipy import sparse
from sklearn.utils.extmath import randomized_svd
from torch import Tensor, nn

from data import Sentence

# A feature must occur in this many repositories, so that the model learns no project's own words.
LEAST_REPOSITORIES = 5
# A word's company is counted this many words to either side.
REACH = 4
COMPANY_WIDTH = 128


class Vocabulary:
    """Row 0 of an embedding table stands for all unknown features."""

    def __init__(self, sentences: list[Sentence]) -> None:
        repositories: Counter[int] = Counter()
        spellings: dict[int, str] = {}
        for _, group in groupby(sorted(sentences, key=lambda s: s.repository), lambda s: s.repository):
            own = list(group)
            repositories.update(np.unique(np.concatenate([s.tokens for s in own])).tolist())
            for s in own:
                spellings.update(zip(s.tokens[1:, 0].tolist(), s.words[1:], strict=True))
        known = sorted(feature for feature, count in repositories.items() if feature and count >= LEAST_REPOSITORIES)
        self.features = np.array(known, dtype=np.uint32)
        self.words = {row: spellings[feature] for row, feature in enumerate(known, 1) if feature in spellings}

    def rows(self, sentences: list[Sentence]) -> list[Tensor]:
        tokens = np.concatenate([s.tokens for s in sentences])
        at = np.searchsorted(self.features, tokens) % len(self.features)
        rows = torch.from_numpy(np.where(self.features[at] == tokens, at + 1, 0).astype(np.int32))
        return list(rows.split([len(s.tokens) for s in sentences]))

    def company(self, sentences: list[Sentence]) -> Tensor:
        """Describe each word by those that stand near it in records: a factoring of their mutual information."""
        words, size = torch.cat(self.rows(sentences))[:, 0].numpy(), len(self.features) + 1

        def pairs(gap: int) -> sparse.csr_array:
            return sparse.csr_array((np.ones(len(words) - gap), (words[:-gap], words[gap:])), (size, size))

        beside, near = pairs(1), sum(map(pairs, range(3, REACH + 1)), pairs(2))
        counts = sparse.hstack([beside, beside.T, near + near.T], format="csr")[list(self.words)].tocoo()
        # The power keeps rare neighbours from counting too much.
        own, neighbours = counts.sum(1), counts.sum(0) ** 0.75
        counts.data = np.log(counts.data / own[counts.row] / neighbours[counts.col] * neighbours.sum()).clip(0)
        directions, sizes, _ = randomized_svd(counts.tocsr(), COMPANY_WIDTH, n_iter=3, random_state=0)
        return torch.from_numpy(directions * sizes**0.5).float()


def components(*views: Tensor) -> Tensor:
    """Join several vectors for each row, each with the same weight, and return their principal components."""
    centred = [view - view.mean(0) for view in map(nn.functional.normalize, views)]
    joined = torch.cat([view / view.norm(dim=1).mean() for view in centred], 1)
    return joined @ torch.linalg.eigh(joined.T @ joined).eigenvectors.flip(1)
