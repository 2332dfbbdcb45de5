"""Keeping a stored class in a `LocalHall`."""

from support.meets import Meeting, report_of, solve


class Class:
    """A host, and one of their classes. Names are written "Given|Family", or "Given Family"."""

    def __init__(self, hall, *names, name="5b"):
        self.hall, self.name, self.host = hall, name, hall.host(f"Tutor {name}")
        if names:
            self.give(*names, save=True)

    def ask(self, type, **fields):
        self.hall.wait(0.2)  # for the rate limit
        return self.host.ask(type, **{"class": self.name}, **fields)

    def ok(self, type, **fields):
        reply = self.ask(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    def give(self, *names, **fields):
        parts = [name.split("|") if "|" in name else [name, ""] for name in names]
        return self.ok("set_class", name_parts=parts, **fields)["changes"]

    def pupils(self):
        return {pupil["name"]: pupil for pupil in self.ok("classes")["pupils"]}

    def id(self, name):
        return self.pupils()[name]["pupil_id"]

    def edit(self, do, name=None, into=None, **fields):
        ids = {"pupil_id": name and self.id(name), "into": into and self.id(into)}
        return self.ask("edit_pupil", do=do, **ids, **fields)

    def forget(self, name, confirm=True):
        return self.ask("forget", pupil_id=self.id(name), confirm=confirm)

    def open(self, **fields):
        fields = {"remembered": True, "options": {"rounds": 3}, "class": self.name} | fields
        return Meeting(self.hall, **fields)

    def lesson(self, solved, **fields):
        """Hold a lesson in which each of these names, on a new device, solves so many hands."""
        lesson = self.open(**fields).steer("start")
        for name, hands in solved.items():
            solve(pupil := lesson.join(name), hands)
            pupil.ok("leave"), pupil.drop()
        lesson.steer("end").host.drop()
        return lesson.code

    def marks(self):
        """Return each pupil's hands solved in each lesson, the first first. None means absent."""
        names = {pupil["pupil_id"]: name for name, pupil in self.pupils().items()}
        marks = {name: [] for name in names.values()}
        for lesson in reversed(self.ok("progress")["lessons"]):
            for row in report_of(self.host, lesson["info"]["id"])["rows"]:
                assert row["name"] == names[row["pupil_id"]]
                marks[row["name"]].append(None if row["absent"] else row["solved"])
        return marks
