"""What a caller gets: solutions, simulations, sweeps and replays."""
