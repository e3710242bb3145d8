"""Persian and Urdu letters, and cutting text into poems and hemistichs."""
