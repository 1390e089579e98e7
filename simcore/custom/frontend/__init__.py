"""From a text to one plain game: find it in the script, and resolve every name in it."""
