"""Whole jobs on files: tagging and redacting an archive, in one process or many."""
