"""The stored events, and the states and verdicts that follow from them."""
