from threadpoolctl import threadpool_limits

from spacy_hindi_ner.models import blas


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
