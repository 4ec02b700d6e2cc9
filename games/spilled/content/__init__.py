"""The cards: as shipped, and as the content tables hold them."""
