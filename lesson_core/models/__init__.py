"""The models of lessons 7 to 9, made of the course's own layers. `make models` has trained their weights."""
