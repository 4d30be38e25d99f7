"""What runs in the process that holds the author's Python. Only this folder imports lesson_core.kit."""
