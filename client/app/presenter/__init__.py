"""Presenters turn a model into text and data, which the frontends only have to draw."""
