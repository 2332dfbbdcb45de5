"""The client's state, presenters and menus, which both frontends share."""
