"""The Left, Center, Right page: its settings, its controls and a view for each tab."""
