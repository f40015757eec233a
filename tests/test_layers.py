import ast
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "spacy_hindi_ner"
LAYERS = ["errors", "colors", "storage", "text", "corpus", "models", "pipeline"]
LAYERS += ["redact", "presidio", "learning", "jobs", "cli"]


def test_imports_run_one_way():
    upward = []
    for file in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        parts = file.relative_to(PACKAGE).with_suffix("").parts
        above = LAYERS[LAYERS.index(parts[0]) + 1 :]
        for node in ast.walk(ast.parse(file.read_text("utf8"))):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                target = (node.module or node.names[0].name).split(".")[0]
                upward += [(file.name, target)] * (target in above)
    assert upward == []
