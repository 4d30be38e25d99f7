"""What `make models` runs: it fetches the two data sets, and trains the weights that the site ships."""
