"""Explore a game's states, and solve the Markov chain or the decision process that they make."""
