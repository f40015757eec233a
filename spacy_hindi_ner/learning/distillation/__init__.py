"""The steps by which the released tagger learns from a transformer."""
