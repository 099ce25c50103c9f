"""The coach's advice, as the server's worker processes give it."""
