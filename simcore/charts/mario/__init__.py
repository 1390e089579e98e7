"""Charts for Mario Party's dice."""
