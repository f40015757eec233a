"""One spaCy config for each system. Installed as spacy_hindi_ner.configs."""
