"""The parts of the workbench. Each panel is a Python class and a JavaScript file of one name."""
