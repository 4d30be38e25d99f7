"""The TeX commands that a figure's labels know. Each gives the character that it gives in a formula."""


def table(names: str, characters: str) -> dict[str, str]:
    return dict(zip(names.split(), characters, strict=True))


SYMBOLS = {
    **table("alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa", "αβγδϵεζηθϑικ"),
    **table("lambda mu nu xi pi rho sigma tau upsilon phi varphi chi psi omega", "λμνξπρστυϕφχψω"),
    **table("Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega", "ΓΔΘΛΞΠΣΦΨΩ"),
    **table("times cdot div pm mp ast star circ odot oplus otimes cup cap setminus", "×·÷±∓∗⋆∘⊙⊕⊗∪∩∖"),
    **table("approx sim simeq equiv propto leq le leqslant geq ge geqslant neq ne ll gg", "≈∼≃≡∝≤≤⩽≥≥⩾≠≠≪≫"),
    **table("in notin subset subseteq perp parallel mid forall exists emptyset", "∈∉⊂⊆⊥∥∣∀∃∅"),
    **table("to rightarrow leftarrow gets mapsto Rightarrow Leftrightarrow", "→→←←↦⇒⇔"),
    **table("partial nabla infty ell top prime sum prod int dots ldots cdots", "∂∇∞ℓ⊤′∑∏∫……⋯"),
    **table("langle rangle lfloor rfloor lceil rceil lvert rvert lVert rVert |", "⟨⟩⌊⌋⌈⌉||‖‖‖"),
    **table(", ; quad % $ & # { } _", "\u202f\u00a0\u2003%$&#{}_"),
    " ": "\u00a0",
}
OPERATORS = "arccos arcsin arctan arg cos cosh det dim exp lim ln log max min sin sinh tan tanh".split()
ACCENTS = table("hat tilde bar overline dot ddot vec", "\u0302\u0303\u0304\u0305\u0307\u0308\u20d7")
ALPHABETS = {"mathbb": table("C E N P Q R Z 1", "ℂ𝔼ℕℙℚℝℤ𝟙"), "mathcal": table("D F H L N O", "𝒟ℱℋℒ𝒩𝒪")}
SIZES = ("left", "left.", "right", "right.", "big", "Big", "displaystyle", "!")
"""A label is one line high, so these change nothing in it."""
