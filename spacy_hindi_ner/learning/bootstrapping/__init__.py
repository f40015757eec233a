"""A tagger from raw text and name lists alone."""
