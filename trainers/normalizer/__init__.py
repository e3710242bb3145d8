"""The normalizer's gate and DNC: their data, training and scores."""
