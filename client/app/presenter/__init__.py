"""What a player knows, as data that the full screen and plain mode only have to draw."""
