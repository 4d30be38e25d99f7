"""Read a Jupyter notebook into what a page is made from. Only a site that lists notebooks imports this."""
