"""Speed and load measurements. CI runs none of them."""
