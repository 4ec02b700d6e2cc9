"""The rules of Spilled Mushrooms. Pure: no clock, no I/O, no chance."""
