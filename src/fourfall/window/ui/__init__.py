"""The toolkit that every screen is built from: a canvas, widgets, focus and sound."""
