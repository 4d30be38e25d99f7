"""The author's syntax: formulas, checks, values, references, blocks and links to figures.

Python-Markdown forgets line numbers and lets its stock extensions garble what they half recognise. So each
piece becomes a record, and Markdown sees only its placeholder. Start at page_source.py: it asks probe.py
which tokens are code, and has scanner.py read the others. extension.py plugs this into Markdown.
"""
