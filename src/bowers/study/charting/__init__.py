"""Bidding charts: a count for each turn to call, fitted to rollouts and then measured on fresh hands."""
