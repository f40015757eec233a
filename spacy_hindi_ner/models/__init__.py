"""Features, the chain decoder and its trainers."""
