"""The word finder: words by meaning, rhyme and weight, and what is known of each."""
