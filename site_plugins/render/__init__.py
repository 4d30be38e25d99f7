"""Records and answers become HTML: templates, typeset formulas and typography."""
