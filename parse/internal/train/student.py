"""The networks that ship. ../scorer runs the same arithmetic on integers."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from data import KINDS, Scores, Sentence
from fitting import batches_by_length, fit, predict

# A feature must occur in this many repositories, so that the model learns no project's own words.
LEAST_REPOSITORIES = 3
# What a signed byte can hold, with the bits that ../scorer/network.go gives it.
EMBEDDING_BITS, WEIGHT_BITS = 6, 7
WORD_DROPOUT, DROPOUT = 0.12, 0.25
TOO_FEW_TO_DROP = 32


class Vocabulary:
    """The known features. Row 0 of an embedding table stands for all others."""

    def __init__(self, sentences: list[Sentence]) -> None:
        repositories = defaultdict(set)
        self.spellings: dict[int, str] = {}
        for s in sentences:
            for feature in np.unique(s.tokens).tolist():
                repositories[feature].add(s.repository)
            for feature, word in zip(s.tokens[1:, 0].tolist(), s.words[1:], strict=True):
                self.spellings.setdefault(feature, word)
        known = (feature for feature, seen in repositories.items() if feature and len(seen) >= LEAST_REPOSITORIES)
        self.features = np.array(sorted(known), dtype=np.uint32)

    def rows(self, sentence: Sentence) -> Tensor:
        at = np.searchsorted(self.features, sentence.tokens) % len(self.features)
        return torch.from_numpy(np.where(self.features[at] == sentence.tokens, at + 1, 0))

    def words(self) -> dict[int, str]:
        """Return the spelling of each row that is a word's."""
        return {row: self.spellings[f] for row, f in enumerate(self.features.tolist(), 1) if f in self.spellings}


class Student(nn.Module):
    def __init__(self, vocabulary: Vocabulary, width: int, cells: int, word_vectors: Tensor) -> None:
        """Start the words' embeddings from the principal components of the teacher's."""
        super().__init__()
        self.vocabulary = vocabulary
        self.embeddings = nn.Embedding(len(vocabulary.features) + 1, width, padding_idx=0)
        self.cells = nn.LSTM(width, cells, bidirectional=True, batch_first=True)
        self.dropout = nn.Dropout(DROPOUT if cells > TOO_FEW_TO_DROP else 0)
        self.head = nn.Linear(2 * cells, len(KINDS))
        nn.init.constant_(self.head.bias, -2.0)
        centred = word_vectors - word_vectors.mean(0)
        components = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:width].T
        with torch.no_grad():
            self.embeddings.weight.mul_(0.1)
            self.embeddings.weight[list(vocabulary.words())] = 0.4 * components / components.std()

    def forward(self, rows: Tensor) -> Tensor:
        if self.training:
            rows[:, 1:, 0] *= torch.rand(rows[:, 1:, 0].shape) > WORD_DROPOUT
        tokens = self.embeddings(rows).sum(2)
        tokens = tokens * self.dropout(torch.ones_like(tokens[:, :1]))
        peaks = self.dropout(self.cells(tokens)[0].max(1).values.float())
        with torch.autocast("cpu", enabled=False):
            odds: Tensor = self.head(peaks)
        return odds

    @torch.no_grad()
    def clamp(self, *_: object) -> None:
        """Keep the weights within what a byte can hold."""
        self.embeddings.weight.clamp_(-127 / 2**EMBEDDING_BITS, 127 / 2**EMBEDDING_BITS)
        for weights in self.cells.parameters():
            if weights.dim() == 2:
                weights.clamp_(-127 / 2**WEIGHT_BITS, 127 / 2**WEIGHT_BITS)

    def learn(self, sentences: list[Sentence], wanted: NDArray[np.float32], epochs: int, checkpoint: Path) -> None:
        rows = [self.vocabulary.rows(s) for s in sentences]
        steps = [b for epoch in range(epochs) for b in batches_by_length(list(map(len, rows)), 64, epoch, exact=True)]
        optimiser = torch.optim.AdamW(self.parameters(), lr=3e-3, weight_decay=0.05, fused=True)
        optimiser.register_step_post_hook(self.clamp)
        fit(self, lambda batch: self(torch.stack([rows[i] for i in batch])), steps, wanted, optimiser, checkpoint)

    def score(self, sentences: list[Sentence]) -> Scores:
        rows = [self.vocabulary.rows(s) for s in sentences]
        batches = batches_by_length(list(map(len, rows)), 128, exact=True)
        return predict(lambda batch: self(torch.stack([rows[i] for i in batch])), batches)
