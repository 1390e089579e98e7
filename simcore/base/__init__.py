"""What all of the library stands on: limits, checks, costs, and the form of a result."""
