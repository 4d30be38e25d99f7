"""What an author can do about the errors that come of running in a browser, and not on her computer."""

import errno


def mend_for(error: BaseException) -> str:
    """Give the mend, or nothing for an ordinary error."""
    if isinstance(error, FileNotFoundError):
        from lesson_core.cells.files import nearest_files

        rule = "Python opens only what the site publishes, by its path from the page's folder"
        nearest = " or ".join(map(repr, nearest_files(error)))
        return f"did you mean {nearest}? {rule}" if nearest else rule
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return "this file passes 20 MB, too much for a reader; publish an extract of it"
    if isinstance(error, UnicodeDecodeError):
        return "save the file as UTF-8 or, if Excel wrote it, open it with `encoding='cp1252'`"
    if isinstance(error, EOFError):
        return "a page has no `input()`; give the variable a value, which the reader can edit"
    if isinstance(error, ModuleNotFoundError):
        return "a library must be in the plugin's `requirements`, and be named in an `import` statement"
    if isinstance(error, TypeError) and "ufunc" in str(error):
        return "numpy cannot take an exact Fraction, such as a slider gives; pass it `float(…)`"
    return ""
