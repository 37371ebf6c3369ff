"""The bundled patterns, one folder a category."""
