"""Building the offline site: a folder that any static host can serve."""
