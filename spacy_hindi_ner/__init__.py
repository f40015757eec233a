"""Hindi named entities for spaCy."""
