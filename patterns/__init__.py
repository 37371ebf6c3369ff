"""The bundled patterns, one folder a category."""

# In teaching order. A category's folder is its name in lower case, with hyphens for spaces.
CONTENTS = {
    "Guns": ("gosper-glider-gun",),
}
