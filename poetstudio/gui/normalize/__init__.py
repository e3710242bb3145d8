"""The panel that gives spoken forms and cleans up spelling."""
