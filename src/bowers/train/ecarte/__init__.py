"""Training the écarté strategy by self-play."""
