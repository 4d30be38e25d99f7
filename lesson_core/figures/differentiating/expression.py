"""Read what a student types into a graph of Values. It is parsed, and never run as code."""

import re
from collections.abc import Callable, Mapping
from itertools import takewhile
from operator import add, mul, sub, truediv
from typing import NamedTuple

from ...autodiff import Value
from ...kit import french
from ..common import listed

MOST_OPERATIONS = 8
"""More would not fit on a phone."""
LARGEST = 10**4
HIGHEST_POWER = 9
FUNCTIONS = {
    "ReLU": Value.relu,
    "tanh": Value.tanh,
    "exp": Value.exp,
    "ln": Value.log,
    "sigmoïde": Value.sigmoid,
}
OPERATORS: dict[str, Callable[[Value, Value], Value]] = {"+": add, "−": sub, "×": mul, "/": truediv}
SPELLINGS = {
    **{"-": "−", "–": "−", "*": "×", "·": "×", "÷": "/", "**": "^", "[": "(", "]": ")", "½": "0,5"},
    **{"relu": "ReLU", "log": "ln", "sigmoid": "sigmoïde", "σ": "sigmoïde", "sigmoide": "sigmoïde"},
}
TOKEN = re.compile(r"relu|tanh|exp|ln|log|sigmo[iï]de?|[0-9]+(?:[.,][0-9]+)?|\*\*|\S")
RAISED = {"²": 2, "³": 3}


class UnreadableError(Exception):
    """Its text is for the student."""


class Graph(NamedTuple):
    """`labels` names the variables and the operations, which are drawn. A constant is in a label."""

    root: Value
    labels: Mapping[Value, str]

    @property
    def operations(self) -> list[Value]:
        """Each after those that it needs."""
        return [node for node in self.root.in_order() if node.parents]


def read_graph(text: str, variables: Mapping[str, float]) -> Graph:
    """Raises UnreadableError. `L = …` is read as what follows the sign."""
    reader = Reader(re.sub(r"^\s*\w\s*=", "", text), variables)
    root = reader.sum()
    if reader.tokens:
        raise reader.unexpected()
    if root not in reader.labels:
        raise UnreadableError(f"Ce calcul ne dépend d’aucune variable : employez {listed(list(variables))}.")
    return Graph(root, reader.labels)


class Reader:
    """One method for each level of the grammar, from the loosest to the tightest."""

    def __init__(self, text: str, variables: Mapping[str, float]) -> None:
        self.tokens = [SPELLINGS.get(token, token) for token in TOKEN.findall(text.lower())]
        self._variables = {name: Value(value) for name, value in variables.items()}
        self.labels: dict[Value, str] = {}

    def sum(self) -> Value:
        total = self.product()
        while sign := self._take("+", "−"):
            total = self._combined(total, sign, self.product())
        return total

    def product(self) -> Value:
        """The sign may be left out, as in 2wx."""
        total = self.signed()
        while (sign := self._take("×", "/")) or (self.tokens and self._starts_a_factor(self.tokens[0])):
            total = self._combined(total, sign or "×", self.signed())
        return total

    def signed(self) -> Value:
        return self._node("opposé", Value.__neg__, self.signed()) if self._take("−") else self.power()

    def power(self) -> Value:
        base = self.atom()
        if not (sign := self._take("^", *RAISED)):
            return base
        exponent = Value(RAISED[sign]) if sign in RAISED else self.signed()
        if exponent in self.labels or exponent.data not in range(-HIGHEST_POWER, HIGHEST_POWER + 1):
            raise UnreadableError(
                f"Un exposant doit être un entier entre −{HIGHEST_POWER} et {HIGHEST_POWER}."
            )
        whole = int(exponent.data)
        return self._node({2: "carré", 3: "cube"}.get(whole, f"^{french(whole)}"), lambda x: x**whole, base)

    def atom(self) -> Value:
        if name := self._take(*self._variables):
            self.labels[self._variables[name]] = name
            return self._variables[name]
        if name := self._take(*FUNCTIONS):
            if self.tokens[:1] != ["("]:
                raise UnreadableError(f"Mettez des parenthèses après {name}, comme dans {name}(x).")
            return self._node(name, FUNCTIONS[name], self.atom())
        if self._take("("):
            inside = self.sum()
            if not self._take(")"):
                raise (
                    self.unexpected() if self.tokens else UnreadableError("Il reste une parenthèse à fermer.")
                )
            return inside
        if self.tokens and re.match("[0-9]", self.tokens[0]):
            return self._node("", lambda: Value(float(self.tokens.pop(0).replace(",", "."))))
        raise self.unexpected()

    def unexpected(self) -> UnreadableError:
        if not self.tokens:
            return UnreadableError("Le calcul est inachevé : il attend un nombre ou une variable.")
        if (token := self.tokens[0]).isalpha():
            token = "".join(takewhile(str.isalpha, self.tokens))
            variables, functions = listed(list(self._variables)), listed(list(FUNCTIONS))
            return UnreadableError(
                f"« {token} » est inconnu. Les variables sont {variables} ; les fonctions, {functions}."
            )
        if re.match("[0-9]", token):
            return UnreadableError(f"Il manque une opération avant {token}.")
        return UnreadableError(f"Le signe « {token} » n’est pas attendu à cet endroit.")

    def _take(self, *wanted: str) -> str:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else ""

    def _starts_a_factor(self, token: str) -> bool:
        return token == "(" or token in self._variables or token in FUNCTIONS

    def _combined(self, left: Value, sign: str, right: Value) -> Value:
        label = "moins" if sign == "−" else sign  # Alone, that sign would read as a dash.
        if right not in self.labels:
            label = f"{sign} {french(right.data, 3)}"
        elif left not in self.labels:
            label = f"{sign} {french(left.data, 3)}" if sign in "+×" else f"{french(left.data, 3)} {sign}"
        return self._node(label, OPERATORS[sign], left, right)

    def _node(self, label: str, operation: Callable[..., Value], *operands: Value) -> Value:
        """Do one operation. On constants alone, it gives a constant."""
        try:
            node = operation(*operands)
        except ZeroDivisionError:
            raise UnreadableError("Avec ces valeurs, le calcul divise par zéro.") from None
        except OverflowError:
            raise UnreadableError(f"Le résultat de « {label} » est trop grand pour la machine.") from None
        except ValueError:
            raise UnreadableError(f"Avec ces valeurs, l’opération « {label} » est impossible.") from None
        if abs(float(node.data)) >= LARGEST:
            raise UnreadableError(
                f"Un résultat atteint {french(LARGEST)} : il ne tiendrait pas dans le dessin."
            )
        if not any(operand in self.labels for operand in operands):
            return Value(node.data)
        self.labels[node] = label
        if sum(bool(drawn.parents) for drawn in self.labels) > MOST_OPERATIONS:
            raise UnreadableError(f"Le dessin n’a de place que pour {MOST_OPERATIONS} opérations.")
        return node
