"""`toadstool doctor`, which checks a running site from outside."""
