"""The networks that ship. ../scorer runs the same arithmetic on integers."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from data import KINDS, Scores, Sentence
from fitting import batches_by_length, fit, predict
from lessons import Lessons
from vocabulary import Vocabulary

# What a signed byte can hold, with the bits that ../scorer/network.go gives it.
EMBEDDING_BITS, WEIGHT_BITS = 5, 7
WORD_DROPOUT, DROPOUT = 0.1, 0.15
TOO_FEW_TO_DROP = 32
# Embeddings are most of the weights, and learn their sentences by heart if they move as fast as the rest.
LEARNING_RATE, EMBEDDING_RATE = 3e-3, 5e-4


class Student(nn.Module):
    def __init__(self, vocabulary: Vocabulary, word_vectors: Tensor, width: int, cells: int, hints: int = 0) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.embeddings = nn.Embedding(len(vocabulary.features) + 1, width, padding_idx=0, sparse=True)
        self.cells = nn.LSTM(width, cells, bidirectional=True, batch_first=True)
        self.dropout = nn.Dropout(DROPOUT if cells > TOO_FEW_TO_DROP else 0)
        self.head = nn.Linear(2 * cells, len(KINDS) + hints)
        nn.init.constant_(self.head.bias[: len(KINDS)], -2.0)
        with torch.no_grad():
            self.embeddings.weight.mul_(0.1)
            self.embeddings.weight[list(vocabulary.words)] = (
                0.6 * word_vectors[:, :width] / word_vectors[:, :width].std()
            )

    @torch.no_grad()
    def start_from(self, other: "Student") -> None:
        self.embeddings.load_state_dict(other.embeddings.state_dict())
        self.cells.load_state_dict(other.cells.state_dict())
        self.head.weight[: len(KINDS)], self.head.bias[: len(KINDS)] = other.head.weight, other.head.bias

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
        for weights in self.cells.parameters():
            if weights.dim() == 2:
                weights.clamp_(-127 / 2**WEIGHT_BITS, 127 / 2**WEIGHT_BITS)

    def learn(self, lessons: Lessons, epochs: int, checkpoint: Path) -> None:
        rows, steps = self.vocabulary.rows(lessons.sentences), []
        for epoch in range(epochs):
            seen = np.flatnonzero(np.random.default_rng(epoch).random(len(rows)) < lessons.chances)
            steps += [seen[b].tolist() for b in batches_by_length([len(rows[i]) for i in seen], 64, epoch, exact=True)]
        dense = torch.optim.AdamW(
            [*self.cells.parameters(), *self.head.parameters()], LEARNING_RATE, weight_decay=0.1, fused=True
        )
        dense.register_step_post_hook(self.clamp)
        optimisers = [dense, torch.optim.SparseAdam(self.embeddings.parameters(), EMBEDDING_RATE)]
        wanted = lessons.wanted[:, : self.head.out_features]
        fit(self, lambda batch: self(torch.stack([rows[i] for i in batch])), steps, wanted, optimisers, checkpoint)

    def score(self, sentences: list[Sentence]) -> Scores:
        rows = self.vocabulary.rows(sentences)
        batches = batches_by_length(list(map(len, rows)), 256, exact=True)
        return predict(lambda batch: self(torch.stack([rows[i] for i in batch]))[:, : len(KINDS)], batches)
