"""A circle is a group's standing table, under one link that never changes."""
