"""The SQLite database, and a repository for each kind of thing stored in it."""
