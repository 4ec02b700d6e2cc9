"""Changing a gathering: its log and its tables move in one transaction."""
