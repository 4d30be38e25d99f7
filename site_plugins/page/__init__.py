"""Takes one page through the steps of a build: source, runner, render, checks."""
