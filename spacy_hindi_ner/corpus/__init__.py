"""Reading, writing and scoring labelled and raw text."""
