"""Écarté in compiled code."""
