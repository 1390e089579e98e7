"""Estimates and their intervals, histograms, and simulation in batches."""
