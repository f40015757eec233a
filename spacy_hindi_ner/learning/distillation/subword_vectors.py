"""What a transformer's input layer knows of each word, as more columns of the word table."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from spacy.language import Language

from ...errors import require
from ...pipeline.tagger import find_tagger
from ...text.fold import fold

WIDTH = 48


def add_subword_vectors(nlp: Language, texts: Iterable[str], model: str) -> None:
    """The mean of a word's subword vectors, cut down by PCA. Those come from far more text.

    The table keeps only hashes, so `texts` must be those that it was built from.
    """
    transformers, tagger = require("transformers", "teacher"), find_tagger(nlp)
    transformers.logging.set_verbosity_error()
    table, chunks = tagger.word_table, {chunk for text in texts for chunk in text.split()}
    words = sorted({fold(token.text) for token in nlp.tokenizer(" ".join(chunks))})
    rows = table.rows(words)
    words, rows = [word for word, row in zip(words, rows, strict=True) if row], rows[rows > 0]
    pieces = transformers.AutoTokenizer.from_pretrained(model)(words, add_special_tokens=False)
    network = transformers.AutoModel.from_pretrained(model, num_hidden_layers=0)
    subwords = network.get_input_embeddings().weight.detach().numpy()
    means = np.stack([subwords[ids or [0]].mean(axis=0) for ids in pieces["input_ids"]])
    # Words of one subword have the cleanest vectors, so they choose the axes.
    whole = np.array([len(ids) == 1 for ids in pieces["input_ids"]])
    pca = require("sklearn.decomposition", "train").PCA(WIDTH, whiten=True, random_state=0)
    reduced = pca.fit(means[whole]).transform(means)
    columns = np.zeros((len(table.vectors), WIDTH), dtype=np.int8)
    columns[rows] = np.rint(12 * (reduced - reduced.mean(axis=0)) / reduced.std()).clip(-63, 63)
    tagger.word_table = replace(table, vectors=np.hstack((table.vectors, columns)))
