"""The pipeline through spaCy's own doors."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution

import pytest
import spacy
from spacy import displacy
from spacy.cli.evaluate import evaluate
from spacy.cli.package import package
from spacy.cli.train import train
from spacy.tokens import DocBin

from spacy_hindi_ner import storage
from spacy_hindi_ner.colors import COLORS
from spacy_hindi_ner.errors import InputError, MissingExtraError
from spacy_hindi_ner.models.trainers.crf import crf
from spacy_hindi_ner.models.training import Recipe

TEXT = "ममता बनर्जी ने कोलकाता में कहा"  # Mamata Banerjee said in Kolkata


def result(doc):
    return [(e.text, e.label_, e._.confidence) for e in doc.ents]


def python(code, *arguments):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_every_entry_point_loads():
    points = distribution("hi_ner").entry_points
    assert len([point.load() for point in points]) > 10


def test_tagging_imports_nothing_heavy():
    code = "import spacy, sys; spacy.load('hi_ner')('क'); print(*sys.modules)"
    assert not {"sklearn", "sklearn_crfsuite", "scipy.sparse"} & set(python(code).split())


def test_an_english_pipeline_imports_none_of_our_components():
    modules = python("import spacy, sys; spacy.blank('en'); print(*sys.modules)").split()
    ours = {name.rpartition(".")[2] for name in modules if name.startswith("spacy_hindi_ner.")}
    assert ours <= {"pipeline", "factories", "colors"}


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes(nlp, method):
    code = f"""
import multiprocessing, spacy
multiprocessing.set_start_method({method!r})
docs = spacy.load("hi_ner").pipe([{TEXT!a}] * 4, n_process=2, batch_size=1)
print(ascii([[(e.text, e.label_, e._.confidence) for e in doc.ents] for doc in docs]))"""
    assert python(code).strip() == ascii([result(nlp(TEXT))] * 4)


def test_threads(nlp, sample):
    texts, fresh = [doc.text for doc in sample] * 5, spacy.load("hi_ner")
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda t: result(fresh(t)), texts)) == [result(nlp(t)) for t in texts]


def test_memory_zones(sample):
    nlp, seen = spacy.load("hi_ner"), []
    for _ in range(2):
        with nlp.memory_zone():
            seen.append([result(doc) for doc in nlp.pipe(doc.text for doc in sample)])
    assert seen[0] == seen[1]


def test_saving(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert result(spacy.load(tmp_path)(TEXT)) == result(from_bytes(TEXT)) == result(nlp(TEXT))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-1], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged"),
        (
            lambda data: data[:6] + (storage.FORMAT_VERSION + 1).to_bytes(2, "big") + data[8:],
            "newer",
        ),
    ],
)
@pytest.mark.parametrize("part", ["hindi_tagger", "tokenizer"])
def test_a_bad_saved_pipeline_is_named(nlp, tmp_path, part, damage, message):
    nlp.to_disk(tmp_path)
    (tmp_path / part).write_bytes(damage((tmp_path / part).read_bytes()))
    with pytest.raises(InputError, match=f"{part}.*{message}"):
        spacy.load(tmp_path)


def test_the_tagger_works_sourced_and_alone(nlp):
    other = spacy.blank("hi")
    other.add_pipe("hindi_tagger", source=nlp)
    assert [found[:2] for found in result(other(TEXT))] == [
        found[:2] for found in result(nlp(TEXT))
    ]


def test_a_bare_initialize_wipes_nothing(nlp):
    again = spacy.load("hi_ner")
    again.initialize()
    assert again.to_bytes(exclude=["vocab"]) == nlp.to_bytes(exclude=["vocab"])


def test_an_untrained_tagger_says_so():
    nlp = spacy.blank("hi")
    nlp.add_pipe("hindi_tagger")
    with pytest.raises(InputError, match="not trained"):
        nlp(TEXT)
    with pytest.raises(InputError, match="no entities"):
        nlp.initialize()


def test_a_missing_extra_is_named(monkeypatch, sample):
    monkeypatch.setitem(sys.modules, "sklearn_crfsuite", None)
    with pytest.raises(MissingExtraError, match=r"\[train\]"):
        Recipe(crf(), ["word"]).fit(sample)


def test_displacy_has_our_colours(nlp):
    assert set(COLORS) == set(nlp.get_pipe("hindi_tagger").labels)
    assert COLORS["LOCATION"] in displacy.render(nlp(TEXT), style="ent")


def test_confidence_reaches_json(nlp):
    doc = nlp(TEXT)
    found = doc.to_json(underscore=["confidence"])["underscore_span"]["confidence"]
    assert [item["value"] for item in found] == [ent._.confidence for ent in doc.ents]


def test_spacy_train_evaluate_and_package(root, sample, tmp_path):
    data = tmp_path / "data.spacy"
    DocBin(docs=sample).to_disk(data)
    paths = {"paths.train": str(data), "paths.dev": str(data)}
    train(root / "configs/crf.cfg", tmp_path, overrides=paths)
    assert evaluate(str(tmp_path / "model-best"), data)["ents_f"] > 0.9
    (tmp_path / "out").mkdir()
    package(tmp_path / "model-best", tmp_path / "out", name="mine", version="1", create_sdist=False)
    assert "hi_ner" in (tmp_path / "out/hi_mine-1/meta.json").read_text("utf8").replace("-", "_")
    with pytest.raises(InputError, match="max_epochs"):
        train(root / "configs/crf.cfg", overrides=paths | {"training.max_epochs": -1})
