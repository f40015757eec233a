"""The lexicon of common words, from raw text and parts of speech. It uses no entity labels."""

from collections.abc import Iterable

import numpy as np
from spacy.tokens import Doc

from ...corpus.counts import MEASURES, Counts
from ...errors import require
from ...models.word_table import BURSTY, IN_LEXICON, RARE, WordTable
from ...text.fold import fold

_BURSTY_RIDF = 1.3  # above it a word keeps to a few texts, as a story's characters do
_SURELY_COMMON, _MAYBE_COMMON = 0.1, 0.4  # chances of being a proper noun


def prose_levels(keys: list[str], prose: Counts) -> np.ndarray:
    """A word that is spread evenly through general prose is a common word."""
    total, documents = prose.frequencies(keys)
    with np.errstate(all="ignore"):
        bursty = MEASURES["ridf"](total, documents, max(prose.documents, 1)) > _BURSTY_RIDF
    spread = IN_LEXICON + (documents >= 15) + (documents >= 60)
    return np.where(bursty, BURSTY, np.where(documents >= 4, spread, RARE)) * (total > 0)


def refine_lexicon(table: WordTable, treebank: Iterable[Doc]) -> None:
    """Prose lacks टीकाकरण (vaccination) and is full of बनारस (Banaras). Their vectors tell more."""
    uses = sorted({(fold(token.text), token.pos_ == "PROPN") for doc in treebank for token in doc})
    rows, proper = table.rows([key for key, _ in uses]), np.array([proper for _, proper in uses])
    features = np.column_stack((table.vectors / 16, 2 * np.eye(IN_LEXICON + 3)[table.prose]))
    model = require("sklearn.linear_model", "train").LogisticRegression(C=0.1, max_iter=300)
    chance = model.fit(features[rows[rows > 0]], proper[rows > 0]).predict_proba(features)[:, 1]
    common = chance < np.where(table.prose >= IN_LEXICON, _MAYBE_COMMON, _SURELY_COMMON)
    common[0] = False
    table.prose = np.where(common, table.prose.clip(IN_LEXICON), table.prose.clip(0, BURSTY))
