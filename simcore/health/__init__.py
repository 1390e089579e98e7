"""The container's health check."""
