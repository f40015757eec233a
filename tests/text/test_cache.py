import numpy as np
from spacy.strings import StringStore

from spacy_hindi_ner.text import cache


def numbered(texts):
    strings = StringStore()
    orths = np.array([strings.add(str(text)) for text in texts], dtype=np.uint64)
    return cache.number_types(orths, strings)


def as_integers(texts):
    return np.array(texts, dtype=int)


def test_a_full_cache_stays_right_and_bounded(monkeypatch):
    monkeypatch.setattr(cache, "CAPACITY", 16)
    monkeypatch.setattr(cache, "_RECENT", 8)
    monkeypatch.setattr(cache, "_LONG_BATCH", 20)
    monkeypatch.setattr(cache, "_numbering", cache.Numbering())
    rng, numbers, kept = np.random.default_rng(0), cache.TypeCache(as_integers), []
    for size in rng.integers(0, 40, 200):
        wanted = rng.integers(0, 1000, size).tolist()
        kept.append((numbered(wanted), wanted))
        # A batch may be looked up long after its numbering has made way.
        for types, expected in kept[-1], kept[rng.integers(len(kept))]:
            assert numbers(*types).tolist() == expected
            assert len(numbers._rows) < 16 + 40


def test_each_word_is_described_once(monkeypatch):
    monkeypatch.setattr(cache, "_numbering", cache.Numbering())
    asked = []
    lengths = cache.TypeCache(lambda texts: asked.extend(texts) or np.array(list(map(len, texts))))
    numbered(range(100))  # which this cache is never asked about
    types = numbered(["एक", "तीन", "एक"])  # one, three, one
    assert lengths(*types).tolist() == lengths(*types).tolist() == [2, 3, 2]
    assert sorted(asked) == ["एक", "तीन"]
