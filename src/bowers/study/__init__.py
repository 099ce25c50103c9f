"""Measuring play: simulations, and matches between bots."""
