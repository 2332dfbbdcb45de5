"""A hall that others can reach: `cardhall serve` and `cardhall host`."""
