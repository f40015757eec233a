import gzip
import lzma
import stat
from pathlib import Path

import pytest

from spacy_hindi_ner.corpus import decoding
from spacy_hindi_ner.corpus.files import output_directory, output_file, read_lines, read_texts
from spacy_hindi_ner.errors import InputError

LINES = ["सीता पटना गई।", "", "मोहन आया।"]  # Sita went to Patna. Mohan came.


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("block", [1, 7, 1 << 16])
def test_lines_are_the_same_however_they_were_saved(tmp_path, monkeypatch, encoding, end, block):
    monkeypatch.setattr(decoding, "_BLOCK", block)
    path = tmp_path / "a.txt"
    path.write_bytes(end.join(LINES).encode(encoding))
    assert list(read_lines(path)) == LINES


@pytest.mark.parametrize("second", ["café".encode("cp1252"), "a b".encode("utf-16-le")])
def test_another_encoding_is_named_with_its_line(tmp_path, second):
    path = tmp_path / "a.txt"
    path.write_bytes(b"fine\n" + second)
    with pytest.raises(InputError, match=r"a\.txt:2: is not UTF-8"):
        list(read_lines(path))


def test_a_packed_file_that_is_cut_short_is_an_error(tmp_path):
    path = tmp_path / "a.txt.gz"
    path.write_bytes(gzip.compress("\n".join(LINES).encode())[:-12])
    with pytest.raises(InputError, match="cannot be read"):
        list(read_lines(path))


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_RECORD_LENGTH", 100)
    path = tmp_path / "a.txt"
    path.write_text("short\n" + "x" * 200)
    with pytest.raises(InputError, match=r"a\.txt:2: is longer than 100 characters"):
        list(read_lines(path))


def test_a_corpus_is_read_from_every_kind_of_file(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.txt").write_text("one\ntwo\n")
    (tmp_path / "b.jsonl.xz").write_bytes(lzma.compress(b'{"Text": "three"}\n'))
    (tmp_path / "sub" / "c.CSV.gz").write_bytes(gzip.compress(b"id;text\n1;four\n"))
    (tmp_path / "._a.txt").write_bytes(b"\0\5")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG")
    assert list(read_texts([tmp_path])) == ["one\ntwo", "three", "four"]
    assert list(read_texts([tmp_path / "a.txt"])) == ["one", "two"]


def test_linked_folders_are_read_once(tmp_path):
    for name in "in/real", "elsewhere":
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "a.txt").write_text(name)
    for link, target in {"again": "real", "far": "../elsewhere", "loop": ".", "up": ".."}.items():
        (tmp_path / "in" / link).symlink_to(target)
    (tmp_path / "beside.txt").write_text("beside")
    assert list(read_texts([tmp_path / "in"])) == ["elsewhere", "in/real"]


def test_an_unreadable_folder_is_named(tmp_path, monkeypatch):
    (tmp_path / "locked").mkdir()
    (tmp_path / "a.txt").write_text("one")
    iterdir = Path.iterdir

    def refusing(folder):  # No mode of a folder stops root.
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refusing)
    with pytest.raises(InputError, match="locked: cannot be read: Permission denied"):
        list(read_texts([tmp_path]))


@pytest.mark.parametrize("bad", ["{", "[1]", '{"body": "x"}', '{"text": 3}'])
def test_a_bad_record_is_named(tmp_path, bad):
    path = tmp_path / "a.jsonl"
    path.write_text('{"text": "x"}\n\n' + bad)
    with pytest.raises(InputError, match=r"a\.jsonl:3: "):
        list(read_texts([path]))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), output_file(path) as output:
        output.write("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_private_file_stays_private_and_gz_packs(tmp_path):
    path = tmp_path / "out.txt.gz"
    path.touch(0o600)
    with output_file(path) as output:
        output.write(LINES[0])
    assert gzip.decompress(path.read_bytes()).decode() == LINES[0]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_an_input_is_not_overwritten_under_another_name(tmp_path, link):
    source, other = tmp_path / "in.txt", tmp_path / "other.txt"
    source.write_text("precious")
    getattr(other, link)(source)
    with pytest.raises(InputError, match="would overwrite"), output_file(other, [source]):
        pass


def save_pipeline(folder, component):
    (folder / "config.cfg").write_text('@tokenizers = "spacy_hindi_ner.Tokenizer.v1"')
    (folder / "meta.json").write_text(f'{{"components": ["{component}"]}}')
    (folder / component).touch()


def test_a_pipeline_is_replaced_and_the_notes_beside_it_stay(tmp_path):
    target = tmp_path / "model"
    with output_directory(target) as draft:
        save_pipeline(draft, "old")
    (target / "notes.txt").touch()
    with pytest.raises(RuntimeError), output_directory(target):
        raise RuntimeError
    assert (target / "old").exists()
    with output_directory(target) as draft:
        save_pipeline(draft, "new")
    assert {p.name for p in target.iterdir()} == {"config.cfg", "meta.json", "new", "notes.txt"}
    assert list(tmp_path.iterdir()) == [target]


def test_other_folders_and_inputs_are_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(InputError, match="not a saved hi_ner"), output_directory(tmp_path):
        pass
    save_pipeline(tmp_path, "tagger")
    with pytest.raises(InputError, match="overwrite"), output_directory(tmp_path, [tmp_path]):
        pass
