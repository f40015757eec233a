"""A base pipeline: what is learned from raw text and name lists, without entity labels."""
