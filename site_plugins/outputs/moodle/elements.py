"""The elements of a Moodle XML file."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .steps import Step, decimal
from .text import Text

NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def add(parent: Element, tag: str, value: str) -> None:
    SubElement(parent, tag).text = NOT_IN_XML.sub("", value)


def add_text(parent: Element, tag: str, text: Text, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes, format="html")
    add(element, "text", text.html)
    for name, content in text.files.items():
        SubElement(element, "file", name=name, path="/", encoding="base64").text = b64encode(content).decode()
    return element


def category(names: Sequence[str]) -> Element:
    """The next questions go there. Moodle wants a name's slash doubled, and drops what is like a tag."""
    question = Element("question", type="category")
    escaped = (
        f" {name.replace('/', '//').replace('<', '< ')} " if re.search("[/<]", name) else name
        for name in names
    )
    add(SubElement(question, "category"), "text", "/".join(["$course$", "top", *escaped]))
    return question


def question(kind: str, name: str, statement: Text, solution: Text, hints: Sequence[Text] = ()) -> Element:
    element = Element("question", type=kind)
    add(SubElement(element, "name"), "text", name.replace("<", "< "))
    add_text(element, "questiontext", statement)
    add_text(element, "generalfeedback", solution)
    for hint in hints:
        add_text(element, "hint", hint)
    return element


def numerical(name: str, step: Step) -> Element:
    element = question("numerical", name, step.statement, step.solution, step.hints)
    for answer in step.answers:  # Moodle takes the first that fits.
        inner = SubElement(element, "answer", fraction=f"{answer.percent:g}")
        add(inner, "text", decimal(answer.numbers[0]))
        add(inner, "tolerance", decimal(step.margin))
        add_text(inner, "feedback", answer.feedback)
    return element


def multichoice(name: str, step: Step) -> Element:
    element = question("multichoice", name, step.statement, step.solution, step.hints)
    add(element, "single", str(step.is_single).lower())
    add(element, "shuffleanswers", "false")  # An option may speak of « les deux autres ».
    add(element, "answernumbering", "none")
    for answer in step.answers:
        inner = add_text(element, "answer", answer.label, fraction=f"{answer.percent:.7g}")
        add_text(inner, "feedback", answer.feedback)
    return element


def essay(name: str, step: Step) -> Element:
    element = question("essay", name, step.statement, step.solution)
    add_text(element, "graderinfo", step.solution)
    return element


def quiz(questions: Iterable[Element]) -> bytes:
    root = Element("quiz")
    root.extend(questions)
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True))
