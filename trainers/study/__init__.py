"""The study of classifiers that name a Persian meter."""
