"""The meter guide."""
