"""Reports, and what staff can do about them. Each deed is recorded in the transaction that does it."""
