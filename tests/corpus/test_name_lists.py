import pytest

from spacy_hindi_ner.corpus.name_lists import read_name_list
from spacy_hindi_ner.errors import InputError


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("client.txt", "# ours\nAsha  Rao\n\nमोहन\n", {"CLIENT": ["Asha Rao", "मोहन"]}),
        ("client.csv", 'Asha Rao\n"Tata Sons, Ltd"\n', {"CLIENT": ["Asha Rao", "Tata Sons, Ltd"]}),
        ("client.csv", "\ufeffID;Name\r\n1;Asha Rao\r\n2;\r\n", {"CLIENT": ["Asha Rao"]}),
        ("all.tsv", "Label\tname\nBANK\tSBI\n\tAsha\n", {"BANK": ["SBI"], "ALL": ["Asha"]}),
    ],
)
def test_lists_as_people_save_them(tmp_path, file, text, expected):
    (tmp_path / file).write_text(text, "utf8", newline="")
    assert read_name_list(tmp_path / file) == expected


def test_a_given_label_wins(tmp_path):
    (tmp_path / "all.csv").write_text("name,label\nSBI,BANK\n")
    assert read_name_list(tmp_path / "all.csv", "CLIENT") == {"CLIENT": ["SBI"]}


def test_a_folder_is_a_list_for_each_file(tmp_path):
    (tmp_path / "person.txt").write_text("Asha\n")
    (tmp_path / "location.txt").write_text("Pune\n")
    (tmp_path / "organization.txt").write_text("")
    assert read_name_list(tmp_path) == {"PERSON": ["Asha"], "LOCATION": ["Pune"]}


@pytest.mark.parametrize(
    ("text", "message"), [("1,Asha\n2,Mohan\n", "no column named 'name'"), ("\n", "no names")]
)
def test_an_unusable_table_is_refused(tmp_path, text, message):
    (tmp_path / "client.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_name_list(tmp_path / "client.csv")
