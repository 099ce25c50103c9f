"""Compiling with numba: its decorators, its cache and bit operations. Importing this does not load numba."""
