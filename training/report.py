"""Measure the finished models on the test sets. It is slow, so the lessons' checks read the figures."""

import json
from random import Random

import numpy as np

from lesson_core.data import communes, digits, text_of
from lesson_core.figures.digits import dense, stages
from lesson_core.figures.names.sampling import MODELS
from lesson_core.models.language import mean_loss
from lesson_core.models.sign_by_sign import next_sign
from lesson_core.models.window import trained_window
from lesson_core.training import shuffled

from .files import write_json

USUAL_SIGNS = "eaisnlrtou-cmhdgbvéypf .èzx"


def dense_accuracy(in_order: list[digits.Digit]) -> float:
    """Train on the first images, and test on the last."""
    training = dense.training_on(in_order[: digits.TRAINING], dense.HIDDEN_LAYER)
    test = in_order[digits.TRAINING + digits.VALIDATION :]
    return dense.accuracy(dense.answers(training.network(dense.EPOCHS), test), test)


def plane_of_signs() -> dict[str, object]:
    """Project the directions of the usual signs' embeddings on the plane where they spread the most."""
    vectors = np.array([trained_window().embeddings[communes.SIGNS.index(sign)] for sign in USUAL_SIGNS])
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    centred = directions - directions.mean(0)
    places = centred @ np.linalg.svd(centred)[2][:2].T
    return dict(zip(USUAL_SIGNS, places.round(3).tolist(), strict=True))


def main() -> None:
    write_json("plane.json", plane_of_signs())
    test = digits.for_test()
    results = {
        "dense": dense_accuracy(digits.all_digits()),
        "dense, random split": dense_accuracy(shuffled(digits.all_digits(), Random(0))),
        "convolutional": dense.accuracy([stages.reader()(digit.image).answer for digit in test], test),
        "convolutional, random split": json.loads(text_of("digit_reader.json"))["accuracy_on_a_random_split"],
        "pairs": mean_loss(MODELS["pairs"], communes.for_test()),
        "window": mean_loss(MODELS["window"], communes.for_test()),
        "transformer": mean_loss(next_sign, communes.for_test()),
    }
    write_json("results.json", {name: round(value, 4) for name, value in results.items()})


if __name__ == "__main__":
    main()
