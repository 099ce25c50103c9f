"""Teaching `instinct` whole deals by self-play. docs/library/training.md describes it."""
