"""The rules of the Festival. Pure: content arrives in event 0, and chance as recorded draws."""
