"""Questions about many deals."""
