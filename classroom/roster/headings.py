"""Recognising the headings of a list, in many languages."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

from .rows import Row, most

# A bare "name" is the whole name, or whichever part of it has no column of its own.
Role = Literal["given", "family", "particle", "second family", "full", "name", "class", "other"]
HEADINGS: dict[Role, str] = {
    "given": "first name, first names, first, given name, given names, given, forename, forenames,"
    " christian name, fname, vorname, vornamen, rufname, prénom, prénoms, nombres, primer nombre,"
    " nombre de pila, primeiro nome, voornaam, roepnaam, imię, imiona, förnamn, fornavn, etunimi,"
    " keresztnév, prenume, имя, ім'я, όνομα, 名, 名字, الاسم الأول",
    "family": "last name, last, surname, family name, family, lname, nachname, familienname,"
    " zuname, langname, long name, nom de famille, apellido, apellidos, apellido 1,"
    " primer apellido,"
    " 1er apellido, apellido paterno, cognome, sobrenome, apelido, achternaam, nazwisko,"
    " příjmení, priezvisko, efternamn, etternavn, efternavn, sukunimi, vezetéknév, soyad, soyadı,"
    " фамилия, прізвище, επώνυμο, 姓, 姓氏, 성, اسم العائلة",
    "particle": "tussenvoegsel, voorvoegsel, namenszusatz",
    "second family": "apellido 2, segundo apellido, 2º apellido, apellido materno",
    "full": "full name, display name, student, students, pupil, pupils, child, children, learner,"
    " learners, player, players, participant, participants, schüler, schülerin, schüler/in,"
    " élève, élèves, nom complet, nombre completo, alumno, alumna, alumnos, alumno/a, alumnado,"
    " estudiante, estudiantes, alunno, studente, aluno, nome completo, leerling, elev, uczeń,"
    " öğrenci, ученик, фио, ονοματεπώνυμο, 姓名, 学生, 学生姓名, 學生姓名, 氏名, 성명",
    "name": "name, names, namen, nom, noms, nombre, nome, naam, namn, navn, nimi, név, nume,"
    " jméno, meno, ad, adı, isim, nama, 名前, 이름, الاسم, שם",
    "class": "class, form, group, reg group, tutor group, homeroom, section, klasse, classe, clase,"
    " curso, grupo, unidad, turma, klas, klass, klasa, sınıf, класс, 班级, 班級, 班",
    "other": "no, nr, n°, nº, num, number, id, student id, email, e-mail, mail, email address,"
    " gender, sex, dob, date of birth, birthday, age, grade, year, notes, middle name, teacher,"
    " geschlecht, geburtsdatum, sexe, sexo, correo, número, 序号, 学号, 性别",
}
# Words that may stand in a heading without changing what it means.
_FILLER = re.compile(
    r"\b(?:student|pupil|child|learner|legal|s|of|the|des|der|schulers|del|de|l|eleve|alumno|a)\b"
)
# Words that make a heading someone else's name, or not the name that a pupil goes by.
_NOT_THE_PUPILS = re.compile(
    "parent|guardian|mother|father|contact|teacher|middle|second|former|eltern|erzieh|mutter|vater"
    "|lehrer|zweit|padre|madre|tutor[ a]|segundo|responsable|deuxieme|troisieme|家长"
)
# Headings that are also given names.
_ALSO_NAMES = {"ad", "adi", "meno", "nama", "nimi"}
MAX_ROWS_ABOVE_HEADINGS = 40


@lru_cache(maxsize=4096)
def heading_role(heading: str) -> Role | None:
    words = _normalise(heading)
    known = _roles_by_heading()
    for key in (words, _FILLER.sub("", words)):
        if role := known.get(key.replace(" ", "")):
            return role
    parts = _part_roles(heading)
    return "full" if len(parts) == 2 and {*parts} <= {"given", "family", "name"} else None


def likely_role(heading: str) -> Role | None:
    """Return the role of a known heading within an unknown one, as in "Preferred forename"."""
    words = _normalise(heading).split()
    if _NOT_THE_PUPILS.search(" ".join(words)):
        return None
    # Alone, these words head names. Within a heading they do not: "Last access".
    phrases = {*words, *map(str.__add__, words, words[1:])} - {"first", "last", "given", "family"}
    roles = {_roles_by_heading().get(phrase) for phrase in phrases}
    if "other" in roles or {"given", "family"} <= roles:
        return None
    wanted: list[Role] = ["given", "family", "class"]
    return next((role for role in wanted if role in roles), None)


def name_order(heading: str) -> tuple[bool, int]:
    """Return whether the whole names under a heading begin with the family name, and its words."""
    parts = _part_roles(heading)
    family_first = parts[:1] == ["family"] or parts[1:] == ["given"] or heading.lower() == "фио"
    is_spanish = re.search("apellidos|nombre|alumn[oa]|estudiante", _normalise(heading))
    return family_first, 2 if is_spanish else 1


def find_headings(rows: list[Row]) -> Row | None:
    """Return the row with the most known headings, if any row has a heading for names."""
    scores = [_heading_score(rows, index) for index in range(len(rows[:MAX_ROWS_ABOVE_HEADINGS]))]
    return rows[scores.index(max(scores))] if any(scores) else None


def _heading_score(rows: list[Row], index: int) -> float:
    cells = [cell for cell in rows[index].cells if cell]
    roles = {cell: role for cell in cells if (role := heading_role(cell) or likely_role(cell))}
    if {*roles.values()} <= {"class", "other"}:
        return 0
    if len(roles) == 1:
        [cell] = roles
        if not heading_role(cell) or _is_a_pupil(cell, rows, index):
            return 0
    # A heading "Name" should win over a title "Pupils" above it.
    return len(roles) - 0.5 * (len(cells) == 1 and "full" in roles.values())


def _is_a_pupil(cell: str, rows: list[Row], index: int) -> bool:
    """Return whether the only known heading in a row is rather a name, such as Adi."""
    if cell.casefold() not in _ALSO_NAMES:
        return False
    row, below = rows[index], rows[index + 1 :]
    column = row.cells.index(cell)
    over_figures = any(
        heading and not _has_digit(heading) and most(_has_digit(other.cell(c)) for other in below)
        for c, heading in enumerate(row.cells)
    )
    over_whole_names = (
        index == 0
        and cell.casefold() != "adi"
        and most(" " in other.cell(column) for other in below)
    )
    return not (over_figures or over_whole_names)


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _part_roles(heading: str) -> list[Role | None]:
    """Return the roles in a heading such as "Surname, forename" or "Nombre y apellidos"."""
    words = _normalise(heading)
    parts = re.split(" (?:and|und|et|y|e|i) ", words)
    if len(parts) == 1:
        parts = [*map(_normalise, re.split("[,/&]", heading))]
    if len(parts) == 1:
        parts = words.split()
    return [_roles_by_heading().get(part.replace(" ", "")) for part in parts]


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
