"""The last step of a build: the runtime, the styles, the fonts and the notices that a site ships."""
