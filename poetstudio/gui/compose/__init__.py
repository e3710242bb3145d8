"""The side panel that continues and mends the verse."""
