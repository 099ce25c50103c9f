"""Trick play, shared by the five card games: ranking, following, winning."""
