"""All that runs at build time, and the small scripts and styles that the browser gets."""
