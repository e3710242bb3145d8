"""What the panels and windows share. Nothing here knows any of them."""
