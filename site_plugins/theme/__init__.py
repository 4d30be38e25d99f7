"""All that knows a theme: Material, its lunr search, and MkDocs' own."""
