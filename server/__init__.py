"""The hall, which alone decides."""
