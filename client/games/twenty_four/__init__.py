"""The presenters of 24 Points, for a game and for practice."""
