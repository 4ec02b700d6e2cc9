"""What the admin does to content, apart from its pages."""
