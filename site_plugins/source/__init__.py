"""The author's syntax: formulas, checks, values, references, blocks and links to figures.

Python-Markdown forgets line numbers and lets its stock extensions garble what they half recognise. So each
piece becomes a record, and Markdown sees only its placeholder. What is code, Markdown itself is asked.
"""
