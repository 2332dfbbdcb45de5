"""The first guess at a class list, from each kind of source."""

from cardhall.classroom.roster import ClassList, open_class_list


def read_roster(data, file_name, class_=None, encoding=None):
    return ClassList(data, file_name, class_, encoding).read()


def read_pasted(pasted, class_=None):
    return ClassList(pasted, class_=class_).read()


def read_roster_file(typed, class_=None, encoding=None):
    return open_class_list(typed, class_, encoding).read()
