"""What outlives a scene. Each service has one job, and is used on the game's thread."""
