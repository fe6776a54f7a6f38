import csv

from whosehand.present.table import Table

HOSTILE = Table(["name", "n"], [["=1+1", -1.5], ["\x1b[31mred\u202e", 2], ["猫", None]])


def test_a_terminal_gets_no_escapes_and_straight_columns():
    assert HOSTILE.to_text().splitlines() == [
        "name                    n",
        "-----------------  ------",
        "=1+1               -1.500",
        "\\x1b[31mred\\u202e       2",
        "猫",
    ]


def test_a_spreadsheet_gets_no_formulas_and_real_numbers():
    assert list(csv.reader(HOSTILE.to_csv().splitlines()))[1] == ["'=1+1", "-1.5"]
