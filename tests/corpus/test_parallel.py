import os
from itertools import count, islice

import pytest

from spacy_hindi_ner.corpus.parallel import ordered_map
from spacy_hindi_ner.errors import InputError


@pytest.mark.parametrize("workers", [1, 2])
def test_results_come_in_order_and_little_is_read_ahead(workers):
    numbers = count()
    results = ordered_map(str, numbers, workers)
    assert list(islice(results, 50)) == [str(number) for number in range(50)]
    results.close()
    assert next(numbers) < 60


def test_a_worker_that_dies_is_an_error_and_no_hang():
    with pytest.raises(InputError, match="worker process died"):
        list(ordered_map(os._exit, [1], workers=2))
