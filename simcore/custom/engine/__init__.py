"""Run many games at once, each in one column of some arrays."""
