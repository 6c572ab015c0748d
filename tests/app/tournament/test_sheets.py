import io
import json
import subprocess

import openpyxl
import pytest

from harness.serving import TRANQUE
from tests.app.tournament.test_files_as_kept import read_results
from tranque.app.tournament.spreadsheets.entries import pasted_pairs, read_pairs
from tranque.scoring.competition.standings import Meeting, Outcome
from tranque.scoring.competition.tournament import Pair
from tranque.scoring.messages import Refusal

PAIRS = [Pair("Los Primos"), Pair("Peña, Núñez"), Pair("La Esquina")]
HEADER = "round,pair_a,pair_b,points_a,points_b,winner,status\n"
PLAIN = HEADER + '1,Los Primos,"Peña, Núñez",115,-25,,\n1,La Esquina,,,,,\n'
SPANISH = (
    "Torneo de verano;;;\r\n\r\n Ronda ;PAREJA A;Pareja B;Puntos A;Puntos_B;Notas\r\n;;;;;\r\n"
    "1; los  primos ;PEÑA, NÚÑEZ;115,0;-25;bien\r\n1;La Esquina;Descansa;;\r\n"
)


def workbook(*rows):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["notes, on the first sheet"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(packed)
    return packed.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode(),
        PLAIN.encode("utf-8-sig"),
        SPANISH.encode("cp1252"),
        SPANISH.replace(";", "\t").encode("utf-16"),
        workbook(
            ["Resultados"],
            [None, "Ronda", "Pareja 1", "Pareja 2", "Puntos 1", "Puntos 2"],
            [None, 1, "Los Primos", "Peña, Núñez", 115.0, -25],
            [],
            [None, "1", "La Esquina"],
        ),
    ],
    ids=["plain", "bom", "windows", "unicode-text", "xlsx"],
)
def test_results_as_people_save_them(content):
    assert read_results(content, PAIRS) == [
        (1, Meeting(0, 1, Outcome((115, -25), 0))),
        (1, Meeting(2)),
    ]


def test_pairs_as_people_bring_them():
    assert read_pairs("Pareja\nLos Primos\nPeña, Núñez\n\nLa Esquina".encode("cp1252")) == PAIRS
    assert [one.active for one in read_pairs("pareja;activa\nA;Sí\nB;NO\nC;".encode())] == [
        True,
        False,
        True,
    ]
    assert pasted_pairs("A\tAna\tLuis\n\n B; Eva ") == [
        Pair("A", ("Ana", "Luis")),
        Pair("B", ("Eva",)),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,Los Primos,Nadie,1,2", "Row 4: 'Nadie' is not among the pairs"),
        ("1,La Esquina,Los Primos,1,2", "Row 4: 'La Esquina' is twice in round 1; see row 3"),
        ("2,La Esquina,La Esquina,1,2", "Row 4: 'La Esquina' is twice in round 2"),
        ("2,La Esquina,Los Primos,80,80", "Row 4: the points do not say who won"),
        ("2,La Esquina,Los Primos,0,0,,forfeit", "Row 4: the points do not say who won"),
        ("2,La Esquina,Los Primos,80,", "Row 4: points_b is ''"),
        ("2,La Esquina,Los Primos,1.234,5", "Row 4: points_a is '1.234'"),
        ("2,La Esquina,Los Primos,1,5,Otra", "Row 4: winner is 'Otra'"),
        ("2,La Esquina,Los Primos,1,5,,lluvia", "Row 4: status is 'lluvia'"),
        ("2,La Esquina,,100,70", "Row 4: pair_b is empty, but has points"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(Refusal, match=cause):
        read_results((PLAIN + row).encode(), PAIRS)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"pair\nA\n a ", "Row 3: 'a' is entered twice"),
        (b"name\nA", "No row names the columns pair"),
        (b"", "No row names"),
        (b"pair\n", "No pair is listed"),
        (workbook(["pair"], ["A"])[:-40], "damaged"),
        (b"pair\n" + b"".join(b"%d\n" % n for n in range(513)), "512 pairs at most"),
    ],
    ids=range(6),
)
def test_a_bad_list_of_pairs(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_pairs(content)


def test_the_commands(tmp_path):
    def run(*words):
        command = [*TRANQUE, "tournament", *words, "--json"]
        return json.loads(subprocess.check_output(command, cwd=tmp_path))

    (tmp_path / "p.xlsx").write_bytes(workbook(["pair"], *([pair.name] for pair in PAIRS)))
    (tmp_path / "r.csv").write_bytes(SPANISH.encode("cp1252"))
    drawn = run("pair", "p.xlsx")
    assert drawn == run("pair", "p.xlsx", "--seed", str(drawn["seed"]))
    second = run("pair", "p.xlsx", "r.csv")
    assert (second["round"], second["bye"]) == (2, "Peña, Núñez")
    assert second["tables"] == [{"table": 1, "pairs": ["Los Primos", "La Esquina"]}]
    assert run("standings", "p.xlsx", "r.csv")["standings"][0] == {
        **{"rank": 1, "pair": "Los Primos", "wins": 1, "losses": 0},
        **{"efectividad": 125, "points": 115, "tied": False},
    }
