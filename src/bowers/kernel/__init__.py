"""Whole deals of the card games on flat arrays: the fast copy of `games`, driven by tables read from it.

The functions here are plain Python on lists of integers. `jit.portable` compiles the same ones into kernels,
so importing this package does not load numba. docs/develop/kernel.md describes it.
"""
