"""The client's state, presenters and menus, which both frontends share.

A move goes from a frontend to `Session.act`, which sends it to the hall. The hall's pushes update a
`Model`, a presenter turns that into text and data, and the frontend draws them. The menus in flows/
ask their questions through the `Frontend` interface.
"""
