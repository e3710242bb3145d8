"""A rough grammar of the clause, which steers the search towards whole sentences.

It is too coarse to judge a poet's line, and is never used for that.
"""
