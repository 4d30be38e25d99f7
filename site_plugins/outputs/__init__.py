"""What is made from finished pages."""
