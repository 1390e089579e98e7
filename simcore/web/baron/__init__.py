"""The Baron's wager page: its settings, its controls and a view for each tab."""
