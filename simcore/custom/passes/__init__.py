"""Learn from the instructions what a state must hold, and refuse what they cannot mean exactly."""
