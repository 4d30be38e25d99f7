"""What may start some of our syntax. Whether it does depends on where Markdown puts it: see probe.py."""

import re

# A group's name is that of the Scanner's method that reads it. An `escape` is only stepped over.
TOKEN = re.compile(
    r"""
      (?P<slashes> ^ [ >]*+ /{2,} )
    | (?P<check> <!-- \s*+ [=~≈] (?![=~]) )
    | (?P<comment> <!-- )
    | (?P<garbled_check> < (?: [ ]? ! [ ]? [-–—]++ | --++ | [–—] ) [ ]? [=~] )
    | (?P<reference> \\ (?P<form> eqref | ref ) \{ (?P<label> [^{}\n]++ ) \} )
    | (?P<opener> \$\$? | \\ [(\[] | \\begin\{ [\w*]++ \} )
    | (?P<closer> \\ \) )
    | (?P<cite> \\ (?: (?:paren|auto|foot|text|no)? cite | cite (?:[pt]|author|year) ) (?= \*? [\[{] ) )
    | (?P<key> (?<! [\w/@] ) @ (?= [\w{] ) )
    | (?P<bare_tex> \\ [a-z]{2,}+ (?=\{) | (?<!\S) \\ [a-z]{2,}+ )
    | (?P<escape> \\ . | https?:// (?: (?!<!--) [^\s<>)] )++ )
    | (?P<link> \] (?: \( [ ]*+ | : [ ]++ ) (?= [^\n()"\]#]{0,500}+ \# ) )
    """,
    re.VERBOSE | re.MULTILINE,
)
