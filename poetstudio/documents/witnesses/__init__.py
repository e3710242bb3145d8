"""What a poem's annotations say of its witnesses: their texts, and where these differ."""
