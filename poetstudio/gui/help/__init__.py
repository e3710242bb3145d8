"""The short guide that Help opens."""
