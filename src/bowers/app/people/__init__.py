"""A person is an id, and each of his devices a token. At first the id is the hash of his only token."""
