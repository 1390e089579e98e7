"""Charts for the Baron's wager."""
