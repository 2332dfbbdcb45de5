"""Quick Match: be the first to hold five cards of one suit."""
