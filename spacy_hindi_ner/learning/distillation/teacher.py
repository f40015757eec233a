"""A transformer that labels raw text for the fast tagger to learn from. Needs the teacher extra."""

import logging
import os
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from spacy.strings import hash_string
from spacy.tokens import Doc

from ...corpus.labelled import from_doc
from ...errors import InputError, require
from ...models.tags import TagSet
from ...text.fold import fold

logger = logging.getLogger(__name__)
MAX_SUBWORDS = 510
_STEPS_PER_CHECKPOINT = 50


@dataclass(frozen=True)
class Recipe:
    """The defaults fit about an hour on two cores without bfloat16."""

    model: str = "FacebookAI/xlm-roberta-base"
    layers: int = 8  # all twelve are up to a point better, and take 60% longer
    frozen_layers: int = 2
    epochs: float = 1.5
    learn_rate: float = 1e-4
    batch_subwords: int = 640


class Teacher:
    """An encoder and a softmax over the first subword of each word."""

    def __init__(self, recipe: Recipe, tags: TagSet) -> None:
        self.torch = require("torch", "teacher")
        transformers = require("transformers", "teacher")
        transformers.logging.set_verbosity_error()
        self.torch.manual_seed(0)
        self.recipe, self.tags = recipe, tags
        self.splitter = transformers.AutoTokenizer.from_pretrained(recipe.model)
        self.network = transformers.AutoModelForTokenClassification.from_pretrained(
            recipe.model,
            num_labels=tags.size,
            num_hidden_layers=recipe.layers,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            classifier_dropout=0.1,
        )
        encoder = self.network.base_model
        for frozen in (encoder.embeddings, encoder.encoder.layer[: recipe.frozen_layers]):
            frozen.requires_grad_(False)
        self.trained = {n: p for n, p in self.network.named_parameters() if p.requires_grad}

    @classmethod
    def load(cls, path: Path) -> "Teacher":
        """A finished teacher mostly in 8-bit arithmetic, which labels a third faster."""
        torch = require("torch", "teacher")
        state = torch.load(path, weights_only=True)
        if "optimizer" in state:
            raise InputError(f"{path} is not fully trained. Run the training again to resume it.")
        teacher = cls(Recipe(**state["recipe"]), TagSet(state["labels"]))
        teacher.network.load_state_dict(state["weights"], strict=False)
        encoder, quantization = teacher.network.eval().base_model.encoder, torch.ao.quantization
        # Each block's last layer stays exact: its inputs have outliers that 8 bits cannot hold.
        layers = {
            name: quantization.per_channel_dynamic_qconfig
            for name, layer in encoder.named_modules()
            if isinstance(layer, torch.nn.Linear) and layer.in_features <= layer.out_features
        }
        quantization.quantize_dynamic(encoder, layers, inplace=True)
        return teacher

    def fit(self, docs: Sequence[Doc], path: Path) -> None:
        """Train, saving to `path` as it goes. A checkpoint found there is taken up."""
        torch, recipe = self.torch, self.recipe
        tokens = [[token.i for token in doc if fold(token.text)] for doc in docs]
        pieces = self._split([[d[i].text for i in t] for d, t in zip(docs, tokens, strict=True)])
        schedule = self._schedule(pieces)
        optimizer = torch.optim.AdamW(self.trained.values(), weight_decay=0.01, fused=True)
        state: dict[str, Any] = {
            "recipe": asdict(recipe),
            "labels": list(self.tags.labels),
            "data": hash_string(repr([from_doc(doc) for doc in docs])),
            "step": 0,
        }
        if path.exists():
            saved = torch.load(path, weights_only=True)
            if any(saved.get(key, state[key]) != state[key] for key in ("recipe", "data")):
                raise InputError(f"{path} was trained with other data or settings. Delete it.")
            state = saved
            if "optimizer" not in state:
                return
            self.network.load_state_dict(state["weights"], strict=False)
            optimizer.load_state_dict(state["optimizer"])
        self.network.train()
        for step in range(state["step"] + 1, len(schedule) + 1):
            batch, progress = schedule[step - 1], step / (len(schedule) + 1)
            allowed = [self.tags.gold(docs[i], tokens[i])[1][: len(pieces[i][1])] for i in batch]
            scores = self._scores([pieces[i] for i in batch]).log_softmax(-1)
            # A partly labelled word is right under any tag that its annotation leaves open.
            ruled_out = ~torch.from_numpy(np.concatenate(allowed))
            loss = -scores.masked_fill(ruled_out, -1e4).logsumexp(-1).mean()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.trained.values(), 1.0)
            rate = recipe.learn_rate * min(progress / 0.05, (1 - progress) / 0.95)
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
            optimizer.zero_grad()
            if step % _STEPS_PER_CHECKPOINT == 0:
                self._save(state | {"step": step, "optimizer": optimizer.state_dict()}, path)
                logger.info("Step %d of %d, loss %.3f", step, len(schedule), loss.item())
        state.pop("optimizer", None)
        self._save(state, path)

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """Log-probabilities of the tags, a row for each word within the first MAX_SUBWORDS."""
        pieces, results = self._split(sentences), dict[int, np.ndarray]()
        with self.torch.inference_mode():
            for batch in self._batches(pieces, range(len(pieces))):
                scores = self._scores([pieces[i] for i in batch]).log_softmax(-1).numpy()
                ends = np.cumsum([len(pieces[i][1]) for i in batch])
                results.update(zip(batch, np.split(scores, ends[:-1]), strict=True))
        return [results[i] for i in range(len(pieces))]

    def _split(self, sentences: Sequence[Sequence[str]]) -> list[tuple[list[int], list[int]]]:
        """For each sentence: its subwords, and where each word's first one stands."""
        words = sorted({word for sentence in sentences for word in sentence})
        split = self.splitter(words, add_special_tokens=False)["input_ids"]
        subwords, pieces = dict(zip(words, split, strict=True)), []
        for sentence in sentences:
            ids, firsts = [self.splitter.cls_token_id], []
            for word in sentence:
                more = subwords[word][:12] or [self.splitter.unk_token_id]
                if len(ids) + len(more) > MAX_SUBWORDS:
                    break
                firsts.append(len(ids))
                ids += more
            pieces.append(([*ids, self.splitter.sep_token_id], firsts))
        return pieces

    def _batches(self, pieces: Sequence[Any], chosen: Sequence[int]) -> Iterator[list[int]]:
        """Sentences of like length together, so that little is spent on padding."""
        batch: list[int] = []
        for i in sorted(chosen, key=lambda i: len(pieces[i][0])):
            if batch and (len(batch) + 1) * len(pieces[i][0]) > self.recipe.batch_subwords:
                yield batch
                batch = []
            batch.append(i)
        if batch:
            yield batch

    def _schedule(self, pieces: Sequence[Any]) -> list[list[int]]:
        """Every batch of the run. It is seeded, so that a resumed run sees the same ones."""
        rng, schedule = random.Random(0), []
        for epoch in range(int(np.ceil(self.recipe.epochs))):
            share = min(1.0, self.recipe.epochs - epoch)
            chosen = rng.sample(range(len(pieces)), round(share * len(pieces)))
            batches = list(self._batches(pieces, chosen))
            schedule += rng.sample(batches, len(batches))
        return schedule

    def _scores(self, pieces: Sequence[tuple[list[int], list[int]]]) -> Any:
        padding, width = self.splitter.pad_token_id, max(len(ids) for ids, _ in pieces)
        ids = self.torch.tensor([ids + [padding] * (width - len(ids)) for ids, _ in pieces])
        scores = self.network(input_ids=ids, attention_mask=ids != padding).logits
        firsts = [row * width + first for row, (_, word) in enumerate(pieces) for first in word]
        return scores.flatten(0, 1)[firsts]

    def _save(self, state: dict[str, Any], path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        weights = {name: weight.detach() for name, weight in self.trained.items()}
        unfinished = path.with_suffix(".part")
        self.torch.save(state | {"weights": weights}, unfinished)
        os.replace(unfinished, path)
