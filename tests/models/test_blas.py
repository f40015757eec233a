import numpy as np
from threadpoolctl import threadpool_limits

from spacy_hindi_ner.models import blas


def test_a_product_in_parts_is_the_same_product():
    rng = np.random.default_rng(0)
    weights = rng.integers(-9, 9, (320, 160)).astype("f")
    for count in 0, 1, 10, 11, 25, 200:
        rows = rng.integers(-9, 9, (count, 320)).astype("f")
        assert np.array_equal(blas.product(rows, weights), rows @ weights)


def test_overlapping_callers_leave_the_users_threads_as_they_were():
    def threads():
        return {library.get_num_threads() for library in blas._libraries()}

    with threadpool_limits(2):
        before, first, second = threads(), blas.one_thread(10**9), blas.one_thread(10**9)
        first.__enter__()
        second.__enter__()
        assert threads() <= {1}
        first.__exit__(None, None, None)
        second.__exit__(None, None, None)
        assert threads() == before
