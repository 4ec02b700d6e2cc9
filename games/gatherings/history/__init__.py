"""The log of a gathering, and all that follows from it. Pure: no database, clock or chance."""
