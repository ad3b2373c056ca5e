"""A pretrained encoder that labels words at several depths, its exits."""

from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel

from countwise.articles.labels import SLOT_CLASSES, Form

VOCABULARY = "FacebookAI/roberta-base"
HEAD_WIDTH = 256


class Design(NamedTuple):
    name: str
    encoder: str
    exits: tuple[int, ...]


SCOUT = Design("scout", "sentence-transformers/all-MiniLM-L12-v2", (4,))
JUDGE = Design("judge", "FacebookAI/roberta-base", (4, 12))


def tokenizer() -> Tokenizer:
    """Both networks read the same tokens, so that the scout can learn from the judge."""
    return Tokenizer.from_pretrained(VOCABULARY)


class Network(nn.Module):
    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design
        # Dropout is slow on a CPU, and needless where errors are injected afresh on each pass.
        encoder = AutoModel.from_pretrained(
            design.encoder,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
            add_pooling_layer=False,
        )
        embeddings = encoder.embeddings
        words = embeddings.word_embeddings.weight.data
        places = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
        is_roberta = encoder.config.model_type == "roberta"
        if is_roberta:
            places = places[2:]  # numbered from after the padding index
        else:
            words = _respelt(words, Tokenizer.from_pretrained(design.encoder))
        self.words = nn.Embedding.from_pretrained(words, freeze=is_roberta, sparse=True)
        self.places = nn.Embedding.from_pretrained(places.data)
        self.norm = embeddings.LayerNorm
        self.layers = encoder.encoder.layer[: design.exits[-1]]
        self.heads = nn.ModuleDict({str(depth): _head(words.shape[1]) for depth in design.exits})

    def forward(self, batch: Tensor) -> list[Tensor]:
        """The logits at each exit, for rows of sentences whose tokens begin (id, position)."""
        ids, positions = batch[..., 0], batch[..., 1]
        sentence = (positions == 0).cumsum(-1)
        same_sentence = (sentence[:, :, None] == sentence[:, None, :])[:, None]
        mask = torch.where(same_sentence, 0.0, -1e4)
        hidden = self.norm(self.words(ids) + self.places(positions))
        logits = []
        for depth, layer in enumerate(self.layers, 1):
            hidden = layer(hidden, mask)
            if depth in self.design.exits:
                logits.append(self.heads[str(depth)](hidden).float())
        return logits


def _respelt(words: Tensor, wordpieces: Tokenizer) -> Tensor:
    """Embeddings for our tokens, from an uncased BERT's for the pieces that spell them."""
    ours = tokenizer()
    wordpieces.no_padding()
    size = words.norm(dim=1).median()
    # Marks for what that vocabulary can't tell apart
    capital, joined = 0.2 * size * nn.functional.normalize(torch.randn(2, words.shape[1]))
    special = {"<s>": "[CLS]", "</s>": "[SEP]"}
    rows = []
    for token in range(ours.get_vocab_size()):
        text = ours.decode([token], skip_special_tokens=False)
        whole = wordpieces.token_to_id(special.get(text, f"##{text}" if text.isalpha() else text))
        pieces = [whole] if whole else wordpieces.encode(text, add_special_tokens=False).ids
        row = words[pieces or [0]].sum(0) / max(1, len(pieces)) ** 0.5
        rows.append(row + capital * text.lstrip()[:1].isupper() + joined * (text[:1] != " "))
    return torch.stack(rows)


def _head(width: int) -> nn.Module:
    output = nn.Linear(HEAD_WIDTH, SLOT_CLASSES + len(Form))
    with torch.no_grad():
        # Start from "keep", which is nearly always right.
        output.bias.zero_()
        output.bias[[0, SLOT_CLASSES]] = 5
    return nn.Sequential(nn.Linear(width, HEAD_WIDTH), nn.GELU(), output)
