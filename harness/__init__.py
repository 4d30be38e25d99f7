"""What the browser tests and the benchmark share: a Chromium, a web server, and scratch sites."""
