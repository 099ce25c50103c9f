"""The écarté strategy: whether to stand or refuse, and what to discard. Its modules load numba."""
