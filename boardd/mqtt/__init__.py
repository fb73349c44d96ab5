"""Boards on an MQTT broker."""
