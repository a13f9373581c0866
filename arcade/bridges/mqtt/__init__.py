"""The bridge to an MQTT broker: Home Assistant, and the venue."""
