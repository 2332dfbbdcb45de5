"""What a column's heading says that it holds, in the languages that schools' lists come in."""

import re
import unicodedata
from functools import cache
from typing import Literal

from .cells import Row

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
SEARCHED = 40  # rows


def role_of(heading: str) -> Role | None:
    words = _words(heading)
    known = _known()
    for key in (words, _FILLER.sub("", words)):
        if role := known.get(key.replace(" ", "")):
            return role
    # Such as "Surname, forename" and "Nombre y apellidos".
    parts = [known.get(part.replace(" ", "")) for part in re.split(" (?:and|und|et|y|e|i) ", words)]
    if len(parts) == 1:
        parts = [known.get(_words(part).replace(" ", "")) for part in re.split("[,/&]", heading)]
    if len(parts) == 1:
        parts = [known.get(word) for word in words.split()]
    return "full" if len(parts) == 2 and {*parts} <= {"given", "family", "name"} else None


def heading_row(rows: list[Row]) -> Row | None:
    """The row with the most headings, of those that head a column of names."""
    return max(filter(_weight, rows[:SEARCHED]), key=_weight, default=None)


def _weight(row: Row) -> float:
    roles = [role_of(cell) for cell in row.cells if cell]
    if {*roles} <= {None, "class", "other"}:
        return 0
    # Of a title "Pupils" and a heading "Name" below it, the second.
    return sum(role is not None for role in roles) - 0.5 * (roles == ["full"])


@cache
def _known() -> dict[str, Role]:
    return {
        _words(heading).replace(" ", ""): role
        for role, headings in HEADINGS.items()
        for heading in headings.split(",")
    }


def _words(heading: str) -> str:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.*?\)", "", heading[:60]))
    letters = unicodedata.normalize("NFKD", spaced).casefold().replace("ı", "i")
    plain = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", plain))
