import json
import os
import signal

import pytest

from spacy_hindi_ner.jobs import archive
from spacy_hindi_ner.jobs.archive import Archive, Problems
from spacy_hindi_ner.jobs.entities import find_entities
from spacy_hindi_ner.jobs.tag import tag_archive

LINE = "मोहन शर्मा ने पटना में {} पेड़ लगाए।\n"  # Mohan Sharma planted so many trees in Patna.


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "CHUNK_RECORDS", 5)
    path = tmp_path / "in.txt"
    path.write_text("".join(map(LINE.format, range(987_000, 987_300))), "utf8")
    return path


def tagged(nlp, source, kind=Archive, **settings):
    output = source.with_name("out.jsonl")
    tag_archive(nlp, kind([source], Problems(), **settings), output)
    return [json.loads(line) for line in output.read_text("utf8").splitlines()]


def test_entities_are_those_of_the_doc(nlp):
    text = LINE.format(12)
    expected = [
        (e.start_char, e.end_char, e.text, e.label_, e._.confidence) for e in nlp(text).ents
    ]
    assert len(expected) > 1
    assert [tuple(e.values())[:5] for e in next(find_entities(nlp, [text]))] == expected


def test_a_text_past_max_length_is_tagged_whole(nlp, monkeypatch):
    monkeypatch.setattr(nlp, "max_length", 100)
    text = LINE.format(12).replace("\n", " ") * 30
    long, empty = find_entities(nlp, [text, ""])
    assert [text[e["start"] : e["end"]] for e in long if e["label"] == "PERSON"] == [
        "मोहन शर्मा"
    ] * 30
    assert empty == []


def test_new_words_are_forgotten_and_the_output_is_the_same(nlp, source, monkeypatch):
    source.write_text(source.read_text("utf8").replace("987", "654"), "utf8")
    monkeypatch.setattr(archive, "WORDS_KEPT", 0)
    forgetting = tagged(nlp, source)
    assert "654123" not in nlp.vocab.strings
    monkeypatch.setattr(archive, "WORDS_KEPT", 10**9)
    assert tagged(nlp, source) == forgetting


def test_workers_give_the_same_output(nlp, source):
    assert tagged(nlp, source, workers=2) == tagged(nlp, source)


def test_a_dask_worker_killed_midway_loses_and_doubles_nothing(nlp, source):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster:
        victim = cluster.workers[0].pid

        class Interrupted(Archive):
            def records(self, language):
                for record in super().records(language):
                    if record.line == 150:
                        os.kill(victim, signal.SIGKILL)
                    yield record

        result = tagged(nlp, source, Interrupted, scheduler=cluster.scheduler_address)
        assert cluster.workers[0].pid != victim
    assert result == tagged(nlp, source)
