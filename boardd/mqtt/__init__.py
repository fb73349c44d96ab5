"""The daemon's side of MQTT: its connection to the broker, and all that it publishes there."""
