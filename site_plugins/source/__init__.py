"""The author's syntax: formulas, checked numbers, blocks and links to figures, as a Markdown extension.

Python-Markdown forgets line numbers and lets its stock extensions garble what they half recognise. So the
source is scanned first, as typed; Markdown then sees only placeholders for all that was understood.
"""
