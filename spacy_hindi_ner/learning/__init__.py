"""Learning from raw text and from few labels."""
