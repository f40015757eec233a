"""Tokens, sentences, spelling and sound."""
