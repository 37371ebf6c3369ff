"""The Qt side of the viewer. Widgets show the model and pass on what the user does."""
