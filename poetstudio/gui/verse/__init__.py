"""Drawing one row of verse with its vowels and marks, on the page or anywhere else."""
