import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_hindi_ner.cli import app
from spacy_hindi_ner.corpus.assets import verify
from spacy_hindi_ner.corpus.labelled import from_doc
from spacy_hindi_ner.errors import InputError

CONFIGS = sorted(path.stem for path in (Path(__file__).parents[2] / "configs").glob("*.cfg"))


def train(*arguments):
    CliRunner().invoke(app, ["train", *map(str, arguments)], catch_exceptions=False)


# The English one takes its parts of speech from en_core_web_md, which is not installed.
@pytest.mark.parametrize("config", [name for name in CONFIGS if name != "fire_english"])
def test_every_config_learns(root, sample, tmp_path, config):
    train(root / "assets/sample/train.jsonl", "--config", config, "-o", tmp_path / "model")
    nlp = spacy.load(tmp_path / "model")
    found = [set(from_doc(nlp(doc.text)).spans) & set(from_doc(doc).spans) for doc in sample]
    assert sum(map(len, found)) > 0.5 * sum(len(doc.ents) for doc in sample)


def test_a_new_label_joins_the_old_ones(nlp, marked, tmp_path):
    # The farmer sowed X. / The price of X rose in Indore. / Ramesh Yadav sold X.
    frames = ["किसान ने {} बोया।", "इंदौर में {} का भाव बढ़ा।", "रमेश यादव ने {} बेचा।"]
    crops = ["गेहूँ", "धान", "बाजरा", "चना", "मक्का"]  # wheat, rice, millet, gram, maize
    frames[2] = frames[2].replace("रमेश यादव", "[रमेश यादव|PER]")  # another name for PERSON
    records = [marked(frame.format(f"[{crop}|CROP]")) for frame in frames for crop in crops]
    lines = [json.dumps({"text": record.text, "label": record.spans}) for record in records]
    (tmp_path / "crops.jsonl").write_text("\n".join(lines))
    train(tmp_path / "crops.jsonl", "-o", tmp_path / "model")
    taught = spacy.load(tmp_path / "model")
    assert taught.get_pipe("hindi_tagger").labels == (*nlp.get_pipe("hindi_tagger").labels, "CROP")
    doc = taught("सुनील जोशी ने नागपुर में बाजरा बेचा।")  # Sunil Joshi sold millet in Nagpur.
    assert [ent.label_ for ent in doc.ents] == ["PERSON", "LOCATION", "CROP"]
    assert taught.meta["license"] == nlp.meta["license"] == "CC BY-SA 4.0"
    assert "बाजरा" not in (tmp_path / "model/vocab/strings.json").read_text("utf8")


@pytest.mark.parametrize("options", [[], ["--threshold", "0.5", "--confidence", "window"]])
def test_raw_text_teaches_new_words(root, tmp_path, options):
    (tmp_path / "raw.csv").write_text(
        "body\n" + "सुनीता राठौर ने बूँदीगढ़ में नई पाठशाला खोली।\n" * 5, "utf8"
    )
    labelled, sizes = root / "assets/sample/train.jsonl", []
    for more in ([], ["--raw", tmp_path / "raw.csv", "--field", "body", *options]):
        train(labelled, "--config", "maxent", "-o", tmp_path / "model", *more)
        sizes.append(len(spacy.load(tmp_path / "model").get_pipe("hindi_tagger").decoder.model.ids))
    assert sizes[1] > sizes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--config", "crff"], "none of these configs"),
        (["--base", "nowhere"], "nowhere"),
        (["--set", "no.such=1"], "no -> such"),
        (["--set", "initialize.components.hindi_tagger.trainer.epochs=many"], "epochs"),
    ],
)
def test_a_failed_run_names_the_cause_and_leaves_nothing(root, tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        train(root / "assets/sample/train.jsonl", "-o", tmp_path / "model", *options)
    assert not list(tmp_path.iterdir())


def test_the_sample_workflow(root, tmp_path):
    shutil.copy(root / "project.yml", tmp_path)
    for folder in ("assets/sample", "configs"):
        shutil.copytree(root / folder, tmp_path / folder)
    command = [sys.executable, "-m", "spacy", "project", "run", "sample", tmp_path]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "PERSON" in printed
    assert (tmp_path / "training/sample/hindi_tagger").is_file()


def test_a_changed_download_is_refused(root, tmp_path):
    with pytest.raises(InputError, match="missing"):
        verify(root / "project.yml", tmp_path)
    (tmp_path / "gold/hiner").mkdir(parents=True)
    (tmp_path / "gold/hiner/validation.conll").write_text("cut short")
    with pytest.raises(InputError, match="checksum"):
        verify(root / "project.yml", tmp_path)
