"""What a host can do. Their screen may be on the projector, so no secret is shown unasked."""
