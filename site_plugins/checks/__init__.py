"""Read a converted page as its reader does, and verify its numbers.

prose and mathml turn the page into lines of glyphs. tokens, brackets, parser and grammar turn a line into
expressions, which are computed as they are made. Then compare holds each check to what is written before it,
and equalities verifies the arithmetic that has no check. verify runs the two over a page.
"""
