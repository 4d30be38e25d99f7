"""The author's Python, run in the reader's interpreter: Pyodide, under Deno. It answers with data."""
