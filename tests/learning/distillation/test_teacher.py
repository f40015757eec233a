"""The teacher, with a tiny random encoder in XLM-R's place. Skipped without the teacher extra."""

import numpy as np
import pytest

from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.learning.distillation import teacher
from spacy_hindi_ner.models.tags import TagSet

transformers = pytest.importorskip("transformers")
pytest.importorskip("torch")


@pytest.fixture
def fit(sample, tmp_path):
    from tokenizers import Tokenizer, models

    special = {f"{name}_token": f"<{name}>" for name in ("cls", "pad", "sep", "unk")}
    words = [*special.values(), *sorted({token.text for doc in sample for token in doc})]
    splitter = Tokenizer(models.WordLevel({word: i for i, word in enumerate(words)}, "<unk>"))
    folder = tmp_path / "encoder"
    transformers.PreTrainedTokenizerFast(tokenizer_object=splitter, **special).save_pretrained(
        folder
    )
    sizes = {"hidden_size": 48, "intermediate_size": 96, "num_hidden_layers": 1}
    config = transformers.XLMRobertaConfig(vocab_size=len(words), **sizes)
    transformers.set_seed(0)
    transformers.XLMRobertaModel(config).save_pretrained(folder)
    recipe = teacher.Recipe(str(folder), 1, 0, epochs=120, learn_rate=0.01)

    def fit(docs=sample):
        teacher.Teacher(recipe, TagSet.from_docs(sample)).fit(docs, tmp_path / "teacher.pt")
        return teacher.Teacher.load(tmp_path / "teacher.pt")

    return fit


def test_a_stopped_training_resumes_and_learns_its_data(fit, sample, monkeypatch, tmp_path):
    saved, save = [], teacher.Teacher._save

    def stop_at_first(self, state, path):
        save(self, state, path)
        saved.append(state["step"])
        if len(saved) == 1:
            raise InterruptedError

    monkeypatch.setattr(teacher.Teacher, "_save", stop_at_first)
    with pytest.raises(InterruptedError):
        fit()
    with pytest.raises(InputError, match="not fully trained"):
        teacher.Teacher.load(tmp_path / "teacher.pt")
    model = fit()
    assert saved[:2] == [50, 100]
    found = np.concatenate(model.predict([[token.text for token in doc] for doc in sample]))
    gold = np.concatenate([model.tags.gold(doc, np.arange(len(doc)))[0] for doc in sample])
    assert (found.argmax(axis=1) == gold)[gold > 0].mean() > 0.8


def test_a_teacher_of_other_data_is_not_taken_up(fit, sample):
    fit()
    with pytest.raises(InputError, match="other data or settings"):
        fit(sample[1:])
