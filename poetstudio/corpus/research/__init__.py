"""Questions about many poems at once."""
