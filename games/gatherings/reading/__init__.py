"""Where a gathering stands, and who may know what of it."""
