"""Looking things up takes no more of SQLite's steps when a thousand lessons are stored."""

from support.meets import Meeting, solve

COPIES = """
WITH RECURSIVE n(k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM n WHERE k < 1000) INSERT INTO {}
"""
OLDER = (
    "meets SELECT -k, 'BBBB', 'other', format, info, hands, state FROM meets, n",
    "marks SELECT -k, line, 'x', pupil, marks, work FROM marks, n",
    "meet_games SELECT id - 10 * k, room, ended - k, -k, audience, deal, result, rated,"
    " wrong_answers, hints, moves FROM meet_games, n",
    "meet_played SELECT 'x', ended, id FROM meet_games WHERE id < 0",
    "games (room, ended, deal, rated, wrong_answers, moves) SELECT 'BBBB', k, deal, 0, '', ''"
    " FROM n, (SELECT deal FROM meet_games LIMIT 1)",
)


def test_reports_and_histories_do_not_slow_down(hall):
    lesson = Meeting(hall, "Ann Bob", options={"rounds": 1}, **{"class": "5b"}).steer("start")
    (ann, _), host, db = lesson.guests, lesson.host, hall.journal.db
    solve(ann), lesson.steer("end")
    look_ups = [
        lambda: host.ok("report"),
        lambda: host.ok("report", meet=lesson.code),
        lambda: host.ok("report", meet=f"{lesson.code}-1"),
        lambda: host.ok("progress", **{"class": "5b"}),
        lambda: host.ok("history", limit=1),
        lambda: ann.ok("history", limit=1),
        lambda: ann.ok("history", player="Bob"),
        lambda: hall.hall.meets.restore([]),
    ]

    def steps(look_up):
        taken = []
        db.set_progress_handler(lambda: taken.append(1), 1), look_up()
        db.set_progress_handler(None, 1)
        return len(taken)

    few = [*map(steps, look_ups)]
    with db:
        for rows in OLDER:
            db.execute(COPIES.format(rows))
    many = [*map(steps, look_ups)]
    assert all(0 < after <= 2 * before for before, after in zip(few, many, strict=True)), (
        few,
        many,
    )
