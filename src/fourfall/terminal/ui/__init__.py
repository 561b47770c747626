"""What every view in the terminal is built from: the device, a sheet to draw on, and menus."""
