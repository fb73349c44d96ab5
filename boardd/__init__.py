"""boardd reads an electronic dartboard, keeps the game and publishes it over MQTT."""
