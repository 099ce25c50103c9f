"""Écarté worked out: every hand, its exact odds, and what the strategy says of it."""
