"""Hands, the rules `spilled/2`: the same day, played from cards that the others cannot see. Pure."""
