"""A pretrained encoder, fine-tuned on the labels. It is too slow to ship, so it labels sentences for the students."""

import re
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from data import KINDS, Sentence, targets
from fitting import batches_by_length, fit, predict

ENCODER = "intfloat/e5-small-v2"
LEARNING_RATE = 1.2e-4
# Each layer learns at this share of the rate of the one above, and the lowest quarter not at all.
LAYER_DECAY = 0.9
HEADING_PIECES, LEAD_IN_PIECES, SENTENCE_PIECES = 6, 10, 64


def shorten(text: str) -> str:
    """Keep the last two words of each code span: whole identifiers would be half of all word pieces."""
    return re.sub(r"`([^`]*)`", lambda code: "` " + " ".join(re.findall("[A-Za-z][a-z]+", code[1])[-2:]), text)


class Teacher(nn.Module):
    def __init__(self, encoder: str = ENCODER) -> None:
        super().__init__()
        self.tokeniser = AutoTokenizer.from_pretrained(encoder)
        # Eager attention is nearly twice as fast to train on a CPU.
        self.encoder = AutoModel.from_pretrained(
            encoder, attn_implementation="eager", attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0
        )
        self.head = nn.Linear(self.encoder.config.hidden_size, len(KINDS))
        nn.init.constant_(self.head.bias, -2.0)

    def pieces(self, texts: list[str]) -> list[list[int]]:
        return list(self.tokeniser([shorten(text) for text in texts], add_special_tokens=False)["input_ids"])

    def encode(self, sentences: list[Sentence]) -> list[Tensor]:
        """Return for each sentence its word pieces, beside 0 for the surroundings and 1 for the sentence."""
        headings = self.pieces(
            [s.heading if s.role in s.heading.lower() else f"{s.role} {s.heading}" for s in sentences]
        )
        lead_ins, texts = self.pieces([s.lead_in for s in sentences]), self.pieces([s.text for s in sentences])
        start, end = self.tokeniser.cls_token_id, self.tokeniser.sep_token_id
        encoded = []
        for heading, lead_in, text in zip(headings, lead_ins, texts, strict=True):
            around = [start, *heading[:HEADING_PIECES], *([end] if lead_in else []), *lead_in[-LEAD_IN_PIECES:], end]
            encoded.append(torch.tensor([(p, 0) for p in around] + [(p, 1) for p in [*text[:SENTENCE_PIECES], end]]))
        return encoded

    def summarise(self, encoded: list[Tensor]) -> Tensor:
        pieces, own = nn.utils.rnn.pad_sequence(encoded, batch_first=True).unbind(2)
        states = self.encoder(pieces, attention_mask=pieces > 0, token_type_ids=own).last_hidden_state
        summaries: Tensor = (states * own[..., None]).sum(1) / own.sum(1, keepdim=True)
        return summaries

    def forward(self, encoded: list[Tensor]) -> Tensor:
        odds: Tensor = self.head(self.summarise(encoded))
        return odds

    def learn(self, sentences: list[Sentence], checkpoint: Path) -> None:
        """Read each sentence once, since there are more labels than the teacher has time for."""
        encoded = self.encode(sentences)
        steps = batches_by_length(list(map(len, encoded)), 32)
        layers = list(self.encoder.encoder.layer)
        self.encoder.requires_grad_(False)
        groups = [{"params": self.head.parameters(), "lr": 10 * LEARNING_RATE}]
        for depth, layer in enumerate(reversed(layers[len(layers) // 4 :])):
            groups.append({"params": layer.requires_grad_().parameters(), "lr": LEARNING_RATE * LAYER_DECAY**depth})
        optimisers: list[torch.optim.Optimizer] = [torch.optim.AdamW(groups, fused=True)]
        fit(self, lambda batch: self([encoded[i] for i in batch]), steps, targets(sentences), optimisers, checkpoint)

    def summaries(self, sentences: list[Sentence]) -> Tensor:
        """Return the vectors that the scores are made from."""
        encoded = self.encode(sentences)
        batches = batches_by_length(list(map(len, encoded)), 32)
        return torch.from_numpy(predict(lambda batch: self.summarise([encoded[i] for i in batch]), batches))

    def word_vectors(self, words: list[str]) -> Tensor:
        """Return the mean of the embeddings of each word's pieces."""
        table = self.encoder.get_input_embeddings().weight.detach()
        return torch.stack([table[pieces or [self.tokeniser.unk_token_id]].mean(0) for pieces in self.pieces(words)])
