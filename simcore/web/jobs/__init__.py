"""Results for a page: the cache, the queues and the worker pool."""
