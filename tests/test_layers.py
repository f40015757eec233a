import ast
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "spacy_hindi_ner"
LAYERS = ["text", "corpus", "models", "pipeline", "learning", "jobs", "cli"]


def test_imports_run_one_way():
    upward = []
    for rank, layer in enumerate(LAYERS):
        for file in (PACKAGE / layer).rglob("*.py"):
            depth = len(file.relative_to(PACKAGE).parts)
            for node in ast.walk(ast.parse(file.read_text("utf8"))):
                if isinstance(node, ast.ImportFrom) and node.level == depth:
                    target = (node.module or "").split(".")[0]
                    upward += [(file.name, target)] * (target in LAYERS[rank + 1 :])
    assert upward == []
