"""What runs inside Pyodide, beside the author's packages. Only this folder imports lesson_core.kit.

It imports the kit late, so that a mistake in lesson_core gives a message too.
"""
