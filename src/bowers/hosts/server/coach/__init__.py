"""The coach in the browser: hints, advice and reviews, all worked out away from the tables."""
