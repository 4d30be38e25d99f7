"""Python cells: one fenced code block that the reader can edit and run, with its first output."""

import re
from collections.abc import Callable
from html import escape

from ..course_client import Course, CourseError
from ..packages import Import, imports_of
from ..problems import Report
from ..toolchain import digest
from .blocks import Block
from .layout import line_end

FENCED = re.compile(
    r"[\s>]*?\n(?P<margin>[ >]*)(?P<fence>`{3,}|~{3,}).*\n(?P<code>(?s:.*?))\n[ >]*(?P=fence)[\s>]*"
)


def render_cell(
    block: Block,
    text: str,
    number: int,
    course: Course,
    report: Report,
    note_import: Callable[[int, Import], None],
) -> str:
    body = FENCED.fullmatch(text, block.body, block.closing[0]) if block.closing else None
    if not body or block.argument:
        report(
            block.start, "a python block holds one fenced code block and nothing else; put the code in ```"
        )
        return ""
    code = "\n".join(line[len(body["margin"]) :] for line in body["code"].split("\n"))

    def position_of(line: int) -> int:
        position = body.start("code")
        for _ in range(line - 1):
            position = line_end(text, position) + 1
        return position

    for found in imports_of(code):
        note_import(position_of(found.line), found)
    try:
        result = course.ask("cell", code=code)
    except CourseError as error:
        result = {"failure": str(error), "line": 1}
    if "failure" in result:
        report(position_of(result["line"]), f"the cell fails with {result['failure']}; mend its code")
    return (
        f'<lesson-cell data-key="{number}-{digest(code.encode())}" data-code="{escape(code)}" '
        f'data-search-exclude><label class="lesson-title" for="cell-{number}">Code Python modifiable</label>'
        f'<textarea id="cell-{number}" rows="{code.count(chr(10)) + 2}" wrap="off" spellcheck="false" '
        f'autocapitalize="off" autocorrect="off" autocomplete="off">\n{escape(code)}</textarea>'
        f'<pre class="lesson-printed">{escape(code)}</pre>'
        '<div class="lesson-buttons"><button type="button" data-action="run">Exécuter</button>'
        '<button type="button" data-action="stop" disabled>Arrêter</button>'
        '<button type="button" data-action="reset">Rétablir le code</button><span role="status"></span></div>'
        '<pre class="lesson-output" tabindex="0" role="log" aria-label="Sortie du programme">'
        f"{escape(result.get('output', ''))}</pre></lesson-cell>"
    )
