"""The ground floor: the cache, Deno, pip, the interpreter and the compiler. It knows nothing of pages."""
