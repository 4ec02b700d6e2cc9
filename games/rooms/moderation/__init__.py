"""Reports, and what staff can do about them. Each action is recorded in the transaction that does it."""
