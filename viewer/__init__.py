"""The desktop viewer: a model with no toolkit in it, under thin Qt widgets. None of it is API."""
