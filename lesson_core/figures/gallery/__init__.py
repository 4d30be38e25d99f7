"""One short figure for each mark and control of the kit. docs/galerie.md shows each beside its file."""
