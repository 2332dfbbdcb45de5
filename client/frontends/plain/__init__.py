"""Plain mode: lines in and lines out, for screen readers and pipes."""
