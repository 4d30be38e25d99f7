import json

from lesson_core.kit import Checkbox, Plot, Readout, Slider, View, figure, french, numeral
from lesson_core.kit.host import handle
from lesson_core.words import speaking


@figure("half", "Half", {"a": Slider("a", 0, 1, "0.5", "0.5"), "on": Checkbox("On")})
def half(a, on):
    plot = Plot((0, 1), (0, 1), x_ticks=[0.25])
    return View("Why ?", plot, Readout("a", "a", a), Readout("tiny", "tiny", 1.5e-12))


def shown(language):
    with speaking(language):
        values = half.read({})
        return "".join(map(str, half(**values).render(half.settings(values)).values()))


def test_the_kit_shows_its_numbers_words_and_spaces_in_the_sites_language():
    for text in (">0,25<", ">0,5<", ">1,5\u00a0×", "a\u00a0=\u00a00,5\u202f; On\u00a0: non", "Why\u202f?"):
        assert text in shown("fr")
    for text in (">0.25<", ">0.5<", ">1.5\u00a0×", "a\u00a0=\u00a00.5; On: no", "Why ?"):
        assert text in shown("en")


def test_french_is_always_french_and_numeral_follows():
    with speaking("en"):
        assert (french(-1234.5), numeral(-1234.5)) == ("−1\u202f234,5", "−1\u202f234.5")
    assert numeral(0.5, 2, pad=True) == "0,50"


def test_a_request_names_its_language_for_itself_alone():
    def heading(**language):
        return json.loads(handle(json.dumps({"code": "1 / 0", **language})))["output"].splitlines()[0]

    assert [heading(language="en"), heading()] == ["Error:", "Erreur :"]
