"""The bridge to Athom's Homey hub."""
