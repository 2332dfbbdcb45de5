"""Meets, which are lessons and tournaments: many ordinary rooms that the host runs as one.

A lesson starts like this. The three handlers are in handlers/meets.py.

1. `open_meet`: `Meets.add` (registry.py) makes a `Lesson`, and a `MeetRunner` that keeps it going.
2. `join`: `Enrolment.enrol` makes the pupil a member, and `MeetRooms.seat` opens their room.
3. `steer` with `start`: `Meet.steer` changes only the meet's own state, to "running".
4. The runner calls `Meet.arrange`, which reaches `Lesson.arrange_member` for each pupil. That
   starts the game in their room with `actions.start`, as in any other room.
5. The first hand appears when the pupil plays the move `draw`. At the pace "together", the lesson
   plays it for everyone.
"""
