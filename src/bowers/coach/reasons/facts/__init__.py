"""Every kind of thing that a reason can assert. Each has its own check in tests/coach/claims.py."""
