"""The ways to show the app to a person: full screen, plain mode and SSH."""
