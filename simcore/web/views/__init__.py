"""What a view is made of: its answer, its pictures, its replays and its CSV."""
