"""Asking a person about doubtful spans, and learning from the answers."""
