"""What people say of poems: making, exchanging and reviewing it."""
