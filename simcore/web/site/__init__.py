"""The site around the views: its navigation, its home page and each puzzle's frame."""
