"""The host's flows. Their screen may be on a projector, so none shows a secret unasked."""
