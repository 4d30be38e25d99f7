"""What a site ships beside its pages, and the tools and the cache that make it."""
