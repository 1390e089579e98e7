"""The charts that any puzzle may need."""
