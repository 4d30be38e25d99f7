"""Records and answers become HTML. All of a page's own markup is made here."""
