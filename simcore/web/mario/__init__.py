"""The Mario Party page: its settings, its controls and a view for each tab."""
