"""Charts for Left, Center, Right."""
