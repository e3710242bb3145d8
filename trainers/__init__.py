"""Trainers, with their scorers. Only these import torch."""
