"""Calls an author's Python function for `kaisetsu compile`. Start reading at `main.py`.

It runs in the author's own Python, so it needs only the standard library of Python 3.9.
"""
