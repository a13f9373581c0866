"""What outlives the daemon: scores, remembered values and recordings."""
