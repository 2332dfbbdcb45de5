"""Finding which columns of a list hold the pupils' names, and at which row they begin."""

import re
import unicodedata
from collections import Counter
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from ...language import join_and, tr
from ...protocol.text import search_key
from .rows import Row, bad_roster, could_be_a_name, is_title, strip_extras

# A bare "name" is the whole name, or whichever part of it has no column of its own.
Role = Literal["given", "family", "second family", "full", "name", "class", "other"]
HEADINGS: dict[Role, str] = {
    "given": "first name, first names, first, given name, given names, given, forename, forenames,"
    " christian name, fname, vorname, vornamen, rufname, prénom, prénoms, nombres, primer nombre,"
    " nombre de pila, primeiro nome, voornaam, roepnaam, imię, imiona, förnamn, fornavn, etunimi,"
    " keresztnév, prenume, имя, ім'я, όνομα, 名, 名字, الاسم الأول",
    "family": "last name, last, surname, family name, family, lname, nachname, familienname,"
    " zuname, langname, nom de famille, apellido, apellidos, apellido 1, primer apellido,"
    " 1er apellido, apellido paterno, cognome, sobrenome, apelido, achternaam, nazwisko,"
    " příjmení, priezvisko, efternamn, etternavn, efternavn, sukunimi, vezetéknév, soyad, soyadı,"
    " фамилия, прізвище, επώνυμο, 姓, 姓氏, 성, اسم العائلة",
    "second family": "apellido 2, segundo apellido, 2º apellido, apellido materno",
    "full": "full name, display name, student, students, pupil, pupils, child, children, learner,"
    " learners, player, players, participant, participants, schüler, schülerin, schüler/in,"
    " élève, élèves, nom complet, nombre completo, alumno, alumna, alumnos, alumno/a, alumnado,"
    " estudiante, estudiantes, alunno, studente, aluno, nome completo, leerling, elev, uczeń,"
    " öğrenci, ученик, фио, ονοματεπώνυμο, 姓名, 学生, 学生姓名, 學生姓名, 氏名, 성명",
    "name": "name, names, namen, nom, noms, nombre, nome, naam, namn, navn, nimi, név, nume,"
    " jméno, meno, ad, adı, isim, nama, 名前, 이름, الاسم, שם",
    "class": "class, form, group, homeroom, section, klasse, classe, clase, curso, grupo, turma,"
    " klas, klass, klasa, sınıf, класс, 班级, 班級, 班",
    "other": "no, nr, n°, nº, num, number, id, student id, email, e-mail, mail, email address,"
    " gender, sex, dob, date of birth, birthday, age, grade, year, notes, middle name, teacher,"
    " geschlecht, geburtsdatum, sexe, sexo, correo, número, 序号, 学号, 性别",
}
# Words that may stand in a heading without changing what it means.
_FILLER = re.compile(
    r"\b(?:student|pupil|child|learner|legal|s|of|the|des|der|schulers|del|de|l|eleve|alumno|a)\b"
)
MAX_ROWS_ABOVE_HEADINGS = 40


def heading_role(heading: str) -> Role | None:
    words = _normalise(heading)
    known = _roles_by_heading()
    for key in (words, _FILLER.sub("", words)):
        if role := known.get(key.replace(" ", "")):
            return role
    # Such as "Surname, forename" and "Nombre y apellidos".
    parts = [known.get(part.replace(" ", "")) for part in re.split(" (?:and|und|et|y|e|i) ", words)]
    if len(parts) == 1:
        parts = [
            known.get(_normalise(part).replace(" ", "")) for part in re.split("[,/&]", heading)
        ]
    if len(parts) == 1:
        parts = [known.get(word) for word in words.split()]
    return "full" if len(parts) == 2 and {*parts} <= {"given", "family", "name"} else None


def find_headings(rows: list[Row]) -> Row | None:
    """Return the row with the most known headings, if any row has a heading for names."""
    return max(
        filter(_heading_score, rows[:MAX_ROWS_ABOVE_HEADINGS]), key=_heading_score, default=None
    )


def _heading_score(row: Row) -> float:
    roles = [heading_role(cell) for cell in row.cells if cell]
    if {*roles} <= {None, "class", "other"}:
        return 0
    # A heading "Name" should win over a title "Pupils" above it.
    return sum(role is not None for role in roles) - 0.5 * (roles == ["full"])


@cache
def _roles_by_heading() -> dict[str, Role]:
    return {
        _normalise(heading).replace(" ", ""): role
        for role, headings in HEADINGS.items()
        for heading in headings.split(",")
    }


def _normalise(heading: str) -> str:
    """Return the heading as lower-case words without accents, splitting camelCase."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.*?\)", "", heading[:60]))
    letters = unicodedata.normalize("NFKD", spaced).casefold().replace("ı", "i")
    plain = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", plain))


class Layout(NamedTuple):
    """Where a list has its pupils. `parts` are the columns of a name, the given name first."""

    parts: list[int]
    body: list[Row]
    # Rows above the body that might have been pupils.
    skipped: list[Row]
    notes: list[str]
    class_column: int | None = None


def find_layout(rows: list[Row]) -> Layout:
    headings = find_headings(rows)
    return _layout_from_headings(headings, rows) if headings else _layout_from_content(rows)


def _layout_from_headings(headings: Row, rows: list[Row]) -> Layout:
    start = rows.index(headings)
    body = [row for row in rows[start + 1 :] if row.cells != headings.cells]
    found: dict[Role, int] = {}
    for column, heading in enumerate(headings.cells):
        role = heading_role(heading)
        if role == "class":
            found.setdefault(role, column)
        elif role and role != "other" and _holds_names(body, column):
            first = found.setdefault(role, column)
            if any(row.cell(first) != row.cell(column) for row in body):
                message = tr(
                    "Both {one} and {other} may be the pupils' names: delete one of these columns.",
                    one=headings.cells[first],
                    other=heading,
                )
                raise bad_roster(message)
    parts = _name_columns(found, body)
    notes: list[str] = []
    if parts and (len(headings.cells) > 1 or "name" not in found):
        used = join_and(headings.cells[column] for column in parts)
        notes.append(tr("The names are from: {columns}.", columns=used))
    above = [row for row in rows[:start] if len(row.cells) >= len(headings.cells)]
    return Layout(parts, body, above, notes, found.get("class"))


def _name_columns(found: dict[Role, int], body: list[Row]) -> list[int]:
    given, family, name = found.get("given"), found.get("family"), found.get("name")
    if given is None or family is None:
        part = family if given is None else given
        if "full" in found:
            return [found["full"]]
        if name is not None and (part is None or _includes(body, name, part)):
            return [name]
        given, family = (name, family) if given is None else (given, name)
    return [column for column in (given, family, found.get("second family")) if column is not None]


def _includes(body: list[Row], whole: int, part: int) -> bool:
    """Return whether most cells of the column `whole` contain the cell of the column `part`."""

    def words(row: Row, column: int) -> set[str]:
        return {*search_key(row.cell(column)).replace(",", " ").split()}

    return sum(words(row, part) < words(row, whole) for row in body) * 2 > len(body)


def _layout_from_content(rows: list[Row]) -> Layout:
    """Guess the layout of a list that has no known headings."""
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    start = 0
    while start < len(rows) - 1 and _is_above_the_list(rows[start], rows[start + 1 :], width):
        start += 1
    body = rows[start:]
    parts = [column for column in range(max(widths, default=0)) if _holds_names(body, column)]
    if len(parts) > 1:
        parts = [column for column in parts if _varies_like_names(body, column)] or parts
    if len(parts) < 2:
        if len(parts) == 1 < sum(map(bool, body[0].cells)):
            used = tr("column {number}", number=parts[0] + 1)
            note = tr("The names are from: {columns}.", columns=used)
            return Layout(parts, body, rows[:start], [note])
        beside = [row._replace(cells=row.cells[1:]) for row in body if width == 1 < len(row.cells)]
        return Layout(parts, body, rows[:start] + beside, [])
    if len(parts) > 2 or _has_whole_names(body, parts[0]):
        message = tr(
            "Several columns may hold names: head the right ones Name, or First name and Last name."
        )
        raise bad_roster(message)
    note = tr(
        "There are no headings, so {given} was taken for a given name and {family} for a family "
        "name. If that is wrong, head the columns First name and Last name.",
        given=body[0].cell(parts[0]),
        family=body[0].cell(parts[1]),
    )
    return Layout(parts, body, rows[:start], [note])


def _is_above_the_list(row: Row, rest: list[Row], width: int) -> bool:
    """Return whether the row is a title, or has headings in an unknown language."""
    if len(row.cells) == 1 and (is_title(row.cells[0]) or not could_be_a_name(row.cells[0])):
        return True
    gaps = [after.number - before.number > 1 for before, after in pairwise([row, *rest[:5]])]
    if len(row.cells) == 1 and gaps[0] and len(gaps) > 1 and not any(gaps[1:]):
        return True
    if len(row.cells) < width:
        return False
    over_data = [
        cell
        for column, cell in enumerate(row.cells)
        if all(_is_data(other.cell(column)) for other in rest[:5])
    ]
    return bool(over_data) and all(map(could_be_a_name, over_data))


def _is_data(cell: str) -> bool:
    return bool(cell) and not could_be_a_name(cell)


def _holds_names(body: list[Row], column: int) -> bool:
    filled = [cell for row in body if (cell := row.cell(column))]
    return sum(map(could_be_a_name, filled)) * 2 > len(filled)


def _varies_like_names(body: list[Row], column: int) -> bool:
    """Return False for a gender, a class, an occasional remark, or an id such as S1042."""
    values = {strip_extras(row.cell(column)) for row in body} - {""}
    words = [value for value in values if not any(map(str.isdigit, value))]
    return sum(len(word) > 1 or not word.isascii() for word in words) * 2 > len(body)


def _has_whole_names(body: list[Row], column: int) -> bool:
    return sum(" " in row.cell(column) for row in body) * 2 > len(body)
