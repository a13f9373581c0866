"""What makes the daemon an appliance: one instance, systemd, and a bad config told on the screen."""
