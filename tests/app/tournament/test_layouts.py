"""Sheets with totals, waiting lists, other columns and finals, as organisers lay them out."""

import io
import json
import zipfile

import pytest

from tests.app.tournament.test_files_as_kept import (
    BOTH_ROUNDS,
    COLUMNS,
    FIRST,
    FOUR,
    TIGRES,
    pairs_in,
    read_results,
    xlsx,
)
from tranque.app.commands.tournament import pair, standings
from tranque.app.spreadsheets import grids
from tranque.app.tournament.spreadsheets.entries import pasted_pairs, read_pairs
from tranque.scoring.competition.tournament import Pair
from tranque.scoring.messages import Refusal

B_WAITS = [TIGRES[0], Pair("B", ("Eva", "Juan"), active=False)]
BY_PLAYERS = [Pair("Ana / Luis", ("Ana", "Luis")), Pair("Eva / Juan", ("Eva", "Juan"))]
WHOLE = "Pareja,Jugador 1,Jugador 2\nLos Tigres,Ana,Luis\n"
NUMBERED = "No.,Pareja,Jugador 1,Jugador 2,Cuota\n1,Los Tigres,Ana,Luis,20\n"
NO_ROUND = COLUMNS[1:]
SEMIS = [["D", "B", 10, 100], ["A", "C", 10, 100]]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        (NUMBERED + "2,B,Eva,Juan,20\n,TOTAL,,,RD$ 40.00", TIGRES),
        (NUMBERED + "2,B,Eva,Juan,20\nTotal:,2,,,40", TIGRES),
        ("Pareja\nA\nB\nC\nD\nTotal: 4 parejas", FOUR),
        (WHOLE + "Total,Eva,Juan", [TIGRES[0], Pair("Total", ("Eva", "Juan"))]),
        (WHOLE + ",,\nLista de espera,,\nB,Eva,Juan", B_WAITS),
        (NUMBERED + "SUPLENTES:,,,,\n1,B,Eva,Juan,", B_WAITS),
        ("Pareja,Jugador 1,Jugador 2,Estado\nLos Tigres,Ana,Luis,\nB,Eva,Juan,en espera", B_WAITS),
        ("Jugador 1,Jugador 2\nAna,Luis\nEva,Juan", BY_PLAYERS),
        ("Jugador;Compañero\nAna;Luis\nEva;Juan", BY_PLAYERS),
        (
            "Equipo,Nombre,Apellido,Nombre,Apellido\nA,Ana,Ruiz,Ana,",
            [Pair("A", ("Ana Ruiz", "Ana"))],
        ),
        ("Pareja,Mesa fija\nA,3\nB,", [Pair("A", table=3), Pair("B")]),
    ],
)
def test_lists_of_pairs(text, pairs):
    assert read_pairs(text.encode()) == pasted_pairs(text) == pairs


def test_a_pasted_list_with_no_header_may_have_a_waiting_list_too():
    assert pasted_pairs("Los Tigres; Ana; Luis\n\nEn espera\nB; Eva; Juan\nTotal 2") == B_WAITS


@pytest.mark.parametrize(
    "text",
    [
        "Nombre,Apellidos\nAna,Ruiz Mena\nLuis,",
        "Apellido paterno;Apellido materno;Nombres\nRuiz;Mena;Ana\n;;Luis",
    ],
)
def test_players_keep_their_surnames(text):
    players = [Pair("Ana Ruiz Mena"), Pair("Luis")]
    assert read_pairs(text.encode(), individual=True) == pasted_pairs(text, True) == players


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (WHOLE + "B,Eva,Juan\n\nOrganiza el club", "Row 5: 'Organiza el club' stands apart"),
        (WHOLE + "B,Eva,eva", "Row 3: 'Eva' is both players of one pair"),
        ("Ana / ANA", "Row 1: 'Ana' is both players"),
        *(
            (f"pareja\nA\n{name}".encode("mac_roman"), "Row 3: .* older Mac")
            for name in ("Peña", "José", "María", "Ramón", "Raúl", "Iván", "Ángel", "MUÑOZ")
        ),
    ],
)
def test_lists_that_are_refused(source, cause):
    with pytest.raises(Refusal, match=cause):
        pairs_in(source)


def test_real_names_are_not_taken_for_garbled_ones():
    names = ["O\u2019Neil", "Ana \u2013 Luis", "“El Gallo”", "Gonçalves", "MARÍA", "Pêra"]
    for encoding, more in (("cp1252", []), ("utf-8", ["Pa\u2019lante"]), ("utf-16", ["Cœur"])):
        content = "\n".join(["pareja", *names, *more]).encode(encoding)
        assert [one.name for one in read_pairs(content)] == names + more


@pytest.mark.parametrize(
    "content",
    [
        b"Ronda,Mesa,Pareja A,Puntos,Pareja B,Puntos\n1,1,A,100,B,40\n1,2,C,20,D,100\n"
        b"Ronda,Mesa,Pareja A,Puntos,Pareja B,Puntos\n2,1,A,100,D,90\n2,2,B,100,C,0\n"
        b"Total,,,320,,230",
        b"Ronda;Pareja B;Pts;Pts;Pareja A\n1;B;40;100;A\n1;D;100;20;C\n2;D;90;100;A\n2;C;0;100;B",
        b"Ronda,Pareja,Marcador,Pareja\nPrimera,A,100-40,B\n,C,20 - 100,D\n"
        b"2,A,100 a 90,D\n2,B,100:0,C",
        xlsx(
            **{"Ronda 1": [[*FIRST[0], "Resultado"], [*FIRST[1], "ganó A"], FIRST[2]]},
            **{
                "Segunda ronda": [
                    [*NO_ROUND[:2], "Marcador"],
                    ["A", "D", "100-90"],
                    ["B", "C", "100-0"],
                ]
            },
            **{"Clasificación final": [["Pareja", "Ganadas", "Puntos"], ["A", 2, 200]]},
        ),
    ],
    ids=["points-after-each", "side-b-first", "one-score", "a-layout-a-sheet"],
)
def test_results_in_other_layouts(content):
    assert read_results(content, FOUR) == BOTH_ROUNDS


def test_a_sheet_of_results_under_unknown_headers_is_not_passed_over():
    with pytest.raises(Refusal, match="Sheet 'Domingo': No row names"):
        read_results(xlsx(a=FIRST, Domingo=[["Casa", "Visita", "Fin"], ["A", "D", "100-90"]]), FOUR)


def test_a_result_may_name_a_pair_by_its_players():
    rows = b"ronda,pareja a,pareja b,marcador\n1,Luis y Ana,eva/juan,100-40"
    assert read_results(rows, TIGRES) == BOTH_ROUNDS[:1]


@pytest.fixture
def ranked(tmp_path, capsys):
    """The order of A to D after these results, or with `command` its JSON."""

    def run(results, pairs="pair\nA\nB\nC\nD", command=standings, **options):
        (tmp_path / "p").write_text(pairs)
        (tmp_path / "r").write_bytes(results)
        command(tmp_path / "p", tmp_path / "r", as_json=True, **options)
        answer = json.loads(capsys.readouterr().out)
        return (
            "".join(row["pair"] for row in answer["standings"]) if command is standings else answer
        )

    return run


@pytest.mark.parametrize("options", [{}, {"final": 4}])
def test_a_final_with_a_match_for_third_place(ranked, options):
    staged = (
        "Fase,Ronda,Pareja A,Pareja B,Puntos A,Puntos B\nGrupos,1,A,B,100,40\n,1,C,D,20,100\n"
        "Semifinal,2,D,B,10,100\n,,A,C,10,100\nFinal,3,B,C,100,1\n{},3,A,D,100,1"
    )
    for third in ("Tercer lugar", "3er y 4to puesto", "Final"):
        assert ranked(staged.format(third).encode(), **options) == "BCAD"
    book = xlsx(
        Final=[NO_ROUND, ["B", "C", 100, 1]],
        **{"Tercer puesto": [NO_ROUND, ["A", "D", 100, 1]]},
        Semifinales=[NO_ROUND, *SEMIS],
        **{"Resultados finales": FIRST},
    )
    assert ranked(book, **options) == "BCAD"


def test_a_sheet_called_final_is_one_but_half_of_the_semi_finals_is_not(ranked):
    assert ranked(xlsx(R1=FIRST, Final=[COLUMNS, [2, "A", "D", 100, 99]])) == "ADBC"
    with pytest.raises(Refusal, match="Give --final"):
        ranked(xlsx(R1=FIRST, Semis=[NO_ROUND, SEMIS[1]]))


def test_the_commands_pair_for_third_place_at_a_fixed_table(ranked):
    results = b"round,pair_a,pair_b,score\n1,A,B,100-40\n1,C,D,20-100\n"
    options = {"format_name": "knockout", "command": pair, "third_place": True}
    tables = ranked(results, "pair,fixed_table\nA,\nB,1\nC,\nD,", **options)["tables"]
    assert [(one["pairs"], one["at"], "for_third" in one) for one in tables] == [
        (["A", "D"], 2, False),
        (["B", "C"], 1, True),
    ]
    assert ranked(results + b"2,B,C,0-100\n2,A,D,0-100", format_name="knockout") == "DACB"


def test_a_tie_is_settled_where_all_who_are_level_have_a_number(ranked):
    level = b"round,pair_a,pair_b,score\n1,A,B,100-40\n1,C,D,100-40"
    assert ranked(level, "pair,tie_order\nA,2\nB,\nC,1\nD,1") == "CABD"


def test_a_small_workbook_that_unpacks_beyond_the_limit_is_stopped(monkeypatch):
    """By the watch that every system has. The lower limit only makes the test short."""
    monkeypatch.setattr(grids, "_MOST_MEMORY", 60_000_000)
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(xlsx(a=[["pair"], ["A"]]))) as plain,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in plain.namelist():
            content = plain.read(name)
            if name.endswith("styles.xml"):  # no cell has it, so only memory can be the cause
                content = content.replace(b"<fonts", b" " * 80_000_000 + b"<fonts")
            archive.writestr(name, content)
    assert len(packed.getvalue()) < 1_000_000
    with pytest.raises(Refusal, match="too large"):
        read_pairs(packed.getvalue())
