"""Finding the ways to 24, and how hard they are to see."""
