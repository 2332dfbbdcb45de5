"""The full-screen frontend. Only tty/ imports prompt_toolkit.

In a game, a key goes from `Display` to `RoomScreen` and on to the game's `Pane`. The pane takes a
move from its presenter and hands it to `RoomScreen.send_move`.
"""
