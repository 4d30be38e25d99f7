"""The one table of blocks. A new kind is a file here, its template in render/templates, and a line below."""

from ...render.labels import STATEMENTS
from ...source.records import CODE_CELL
from .cell import PYTHON, TESTS
from .choice import CHOICE, OPTION
from .figure import FIGURE
from .group import GROUP
from .hint import HINT
from .notebook import NOTEBOOK_CELL
from .prediction import PREDICTION
from .question import MISTAKE, QUESTION
from .setup import SETUP
from .solution import SOLUTION
from .statement import STATEMENT

KINDS = {
    "figure": FIGURE,
    "question": QUESTION,
    "mistake": MISTAKE,
    "choice": CHOICE,
    "right": OPTION,
    "wrong": OPTION,
    "python": PYTHON,
    "tests": TESTS,
    "exercise": GROUP,
    "hint": HINT,
    "prediction": PREDICTION,
    "setup": SETUP,
    "solution": SOLUTION,
    CODE_CELL: NOTEBOOK_CELL,
    **dict.fromkeys(STATEMENTS, STATEMENT),
}
