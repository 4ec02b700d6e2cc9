"""Feast, the rules `festival/2`: pure, and written with `toadstool.rules` alone."""
