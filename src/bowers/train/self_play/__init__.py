"""Training `instinct` on whole deals by self-play. docs/library/training.md describes it."""
