"""Each puzzle's page: its declaration, settings and views. They never import each other."""
