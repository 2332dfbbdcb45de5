"""A meet as its host sees it: the projector's view, and the teacher's board."""
