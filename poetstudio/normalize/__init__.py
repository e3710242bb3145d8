"""Written forms to spoken ones, and the clean-up of spelling."""
