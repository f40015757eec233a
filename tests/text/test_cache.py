import numpy as np
from spacy.strings import StringStore

from spacy_hindi_ner.text import cache


def test_a_full_cache_stays_right_and_bounded(monkeypatch):
    monkeypatch.setattr(cache, "CAPACITY", 16)
    monkeypatch.setattr(cache, "_SLOTS", 32)
    strings, rng = StringStore(), np.random.default_rng(0)
    numbers = cache.TypeCache(lambda texts: np.array(texts, dtype=int))
    for size in rng.integers(0, 40, 200):
        wanted = rng.integers(0, 50, size)
        orths = np.array([strings.add(str(number)) for number in wanted], dtype=np.uint64)
        assert numbers(orths, strings).tolist() == wanted.tolist()
    assert len(numbers._rows) == 16


def test_each_word_is_described_once():
    strings, asked = StringStore(), []
    lengths = cache.TypeCache(lambda texts: asked.extend(texts) or np.array(list(map(len, texts))))
    orths = np.array([strings.add(word) for word in ["एक", "तीन", "एक"]], dtype=np.uint64)
    assert lengths(orths, strings).tolist() == lengths(orths, strings).tolist() == [2, 3, 2]
    assert asked == ["एक", "तीन"]  # one, three
