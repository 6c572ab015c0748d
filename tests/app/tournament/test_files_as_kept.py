"""Organisers' lists and results: the clean file's result, or a refusal that names the cause."""

import io
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.app.desk_api import Desk
from tranque.app.commands.arguments import rejoined
from tranque.app.commands.cli import main
from tranque.app.commands.tournament import standings
from tranque.app.text import as_text
from tranque.app.tournament.spreadsheets.entries import pasted_pairs, read_pairs
from tranque.app.tournament.spreadsheets.results import results_in
from tranque.scoring.competition.standings import Meeting, Outcome
from tranque.scoring.competition.tournament import Pair
from tranque.scoring.game.names import name_key, tidy_name
from tranque.scoring.messages import Refusal

FOUR = [Pair(name) for name in "ABCD"]
B_IS_OUT = [Pair("A"), Pair("B", active=False)]
TIGRES = [Pair("Los Tigres", ("Ana", "Luis")), Pair("B", ("Eva", "Juan"))]
HEADER = "round,pair_a,pair_b,points_a,points_b,winner,status\n"
COLUMNS = ["Ronda", "Pareja A", "Pareja B", "Puntos A", "Puntos B"]
FIRST = [COLUMNS, [1, "A", "B", 100, 40], [1, "C", "D", 20, 100]]
SECOND = [COLUMNS, [2, "A", "D", 100, 90], [2, "B", "C", 100, 0]]
BOTH_ROUNDS = [
    (1, Meeting(0, 1, Outcome((100, 40), 0))),
    (1, Meeting(2, 3, Outcome((20, 100), 1))),
    (2, Meeting(0, 3, Outcome((100, 90), 0))),
    (2, Meeting(1, 2, Outcome((100, 0), 0))),
]


def xlsx(far=None, **sheets):
    """A sheet whose name begins with `hidden` is hidden. `far` is a bold cell, and its value."""
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name.startswith("hidden") else "visible"
        for row in rows:
            sheet.append(row)
        if far:
            sheet[far[0]].font, sheet[far[0]].value = openpyxl.styles.Font(bold=True), far[1]
    book.remove(book.worksheets[0])
    book.save(packed)
    return packed.getvalue()


def ods(*rows, repeated=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        f"{''.join(map(cell.format, row))}</table:table-row>"
        for row in rows
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="H">'
            f"{table}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return packed.getvalue()


def read_results(content, pairs):
    return [(one.round, one.meeting) for one in results_in(content, pairs)]


def pairs_in(source):
    return pasted_pairs(source) if isinstance(source, str) else read_pairs(source)


@pytest.mark.parametrize(
    "sheets",
    [
        {"R1": FIRST, "notes": [["bring chairs"]], "R2": SECOND},
        {"R2": SECOND, "R1": FIRST},
        {"Ronda 1": [row[1:] for row in FIRST], "2da ronda": [row[1:] for row in SECOND]},
        {"hidden": [COLUMNS, [1, "A", "C", 1, 2]], "all": FIRST + SECOND},
        {"merged": [*FIRST[:2], [None, *FIRST[2][1:]], SECOND[1], [None, *SECOND[2][1:]]]},
    ],
    ids=["a-sheet-a-round", "latest-first", "named-rounds", "hidden-draft", "merged-cells"],
)
def test_results_on_several_sheets(sheets):
    assert read_results(xlsx(**sheets), FOUR) == BOTH_ROUNDS


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        ({"hidden": FIRST, "now": SECOND}, "Sheet 'hidden': it is hidden"),
        ({"a": FIRST, "b": [row[:4] for row in SECOND]}, "Sheet 'b': No row names .* points_b"),
        ({"R1": FIRST, "R2": SECOND[1:]}, "Sheet 'R2': No row names"),
        ({"a": FIRST, "b": FIRST}, "Sheet 'b': Row 2: 'A' is twice in round 1; see row 2 of 'a'"),
    ],
)
def test_no_sheet_of_results_is_passed_over(sheets, cause):
    with pytest.raises(Refusal, match=cause):
        read_results(xlsx(**sheets), FOUR)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,A,,,,,ausente", "Row 2: 'A' has no rival.* 'ausente'"),
        ("1,A,,,,ausente", "Row 2: 'A' has no rival.* 'ausente'"),
        ("1,A,,ausente", "Row 2: 'A' has no rival.* 'ausente'"),
        ("1,A,bye,,,B", "Row 2: 'A' has no rival.* 'B'"),
        ("1,C,D,115,70,D", "Row 2: 'D' is the winner with 70 points against 115"),
        ("1,C,D,70,115,C,jugada", "Row 2: 'C' is the winner with 70 points against 115"),
    ],
)
def test_a_result_that_contradicts_itself(row, cause):
    with pytest.raises(Refusal, match=cause):
        read_results((HEADER + row).encode(), FOUR)


@pytest.mark.parametrize("status", ["Decisión", "played"])
def test_the_judge_may_give_the_match_to_the_pair_behind(status):
    assert read_results(f"{HEADER}1,C,D,115,70,D,{status}\n1,A,-,100,,A,bye".encode(), FOUR) == [
        (1, Meeting(2, 3, Outcome((115, 70), 1))),
        (1, Meeting(0)),
    ]


def test_the_commands_note_a_winner_who_was_behind(tmp_path, capsys):
    (tmp_path / "p.csv").write_text("pair\nC\nD")
    (tmp_path / "r.csv").write_text(HEADER + "1,C,D,115,70,D,played")
    standings(tmp_path / "p.csv", tmp_path / "r.csv")
    assert capsys.readouterr().err == "Round 1: D wins by decision, 70 to 115.\n"


@pytest.mark.parametrize(
    "text",
    [
        "Parejas,\nPareja,Activa\nA,si\nB,no",
        "pareja;estado\nA;activa\nB;Retirada",
        "pareja\tactivos\nA\tsí\nB\tno",
        "pareja,retirada\nA,\nB,x",
        "pareja,baja\nA,no\nB,sí",
        "pareja,estado,activa,pagó\nA,Zulia,✓,no\nB,Lara,no,sí",
        'pareja,notas,activa\n"A" ,"llegan\ntarde",\nB,,no',
        "| Pareja | Activa |\n|---|---|\n| A | sí |\n| B | no |",
    ],
)
def test_a_pasted_table_is_read_as_its_file_is(text):
    assert pasted_pairs(text) == read_pairs(text.encode()) == B_IS_OUT


@pytest.mark.parametrize(
    ("source", "pairs"),
    [
        ("Equipo\nA\nB\nC\nD", FOUR),
        ("Copa del Colmado\n\nParejas\nPareja\nA\nB\nC\nD", FOUR),
        ("1. A\n2. B\n3. C\n4. D", FOUR),
        ("1\tA\n2\tB\n3\tC\n4\tD", FOUR),
        ("1\tLos Tigres\tAna\tLuis\n2\tB\tEva\tJuan", TIGRES),
        ("\tLos Tigres\tAna\tLuis\t\n\tB\tEva\tJuan\t", TIGRES),
        ("Equipo\nLos Tigres; Ana; Luis\nB\tEva\tJuan", TIGRES),
        ('"Los\nTigres"\t"Ana"\tLuis\nB\tEva\tJuan', TIGRES),
        ("```txt\nLos Tigres, Ana, Luis\nB, Eva, Juan\n```", TIGRES),
        ("1\tAna\tLuis", [Pair("1", ("Ana", "Luis"))]),
        ('"El Gallo" y Peña, hijo', [Pair('"El Gallo" y Peña, hijo')]),
        (b"Parejas\nPareja\nA\nB\nPareja\nC\nD", FOUR),
        (b"pareja,club,pagado,mesa\nA,Sur,si,1\nB,N,no,1\nC,Este,si,2\nD,,no,2", FOUR),
        (b"pareja\nA\nB\nC\nD\n" + (b"," * 99 + b"\n") * 47_000, FOUR),
    ],
    ids=range(14),
)
def test_lists_of_pairs(source, pairs):
    assert pairs_in(source) == pairs


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b'pareja\n"El Gallo\nB\nC\nD', "Row 2: a quote .* not closed"),
        ('pareja\n"El Gallo\nB\n"El Pato"\nD', "Row 2: a quote .* not closed"),
        (b'pareja,notas\nA,\nB,"tarde\nC,\nD,', "Row 3: a quote .* not closed"),
        (b"pareja,viene\nA,si\nB,no", "Row 3: the column 'viene' says 'no'"),
        (b"pareja,hoy\nA,1\nB,0", "Row 3: the column 'hoy' says '0'"),
        (b"pareja,se fue\nA,\nB,x", "Row 3: the column 'se fue' says 'x'"),
        (b"pareja,notas\nA,bien\nB,se retiro ayer", "Row 3: the column 'notas' says 'se retiro"),
        (b"pareja,estado\nA,activa\nB,lesionada", "Row 3: status is 'lesionada'"),
        (b"pareja,activa,estado\nA,si,retirada", "Row 2: one column says"),
        ("A\tsi\nB\tno", "Row 2: the column player_1 says 'no'"),
        ("A\tAna\tLuis\tClub Sur", "Row 1: 'Club Sur' comes after the pair and its two players"),
        ("A\nB\nEquipo\nC", "Row 3: 'Equipo' looks like a header"),
        ("Nombre\nA", "Row 1: 'Nombre' looks like a title"),
        ("Copa\n\nA; Ana\nB; Eva", "Row 1: 'Copa' looks like a title"),
        ('"El Gallo\nB\nC', "Row 1: a quote .* not closed"),
        (b"Parejas\nCopa\nPareja\nA", "Row 3: 'Pareja' looks like a header"),
        (b"Parejas,Copa,2026\nN,Pareja\n1,A", "Row 2: 'Pareja' looks like a header"),
        ("A\nA\u200e", "Row 2: 'A' is entered twice"),
        (b"," * 4_700_000, "No row names"),
        (b"pair\n" + b"\n" * 20_000 + b"A", "too large"),
        ("pareja\nGüiro".encode("cp850"), "Save it again as UTF-8"),
    ],
    ids=range(21),
)
def test_lists_that_are_refused(source, cause):
    with pytest.raises(Refusal, match=cause):
        pairs_in(source)


def test_workbooks_of_pairs():
    listed = [["Pareja", "Activa"], ["A", True], ["B", False]]
    assert read_pairs(xlsx(hidden=[["pair"], ["old"]], list=listed)) == B_IS_OUT
    assert read_pairs(xlsx(list=listed, far=("A1048576", None))) == B_IS_OUT
    assert read_pairs(ods(["Pareja", "Activa"], ["A", "sí"], ["B", "no"])) == B_IS_OUT
    assert read_pairs(Path(__file__).with_name("pairs.xls").read_bytes()) == [
        Pair("Los Primos"),
        Pair("Peña, Núñez"),
        Pair("La Esquina", active=False),
    ]
    with pytest.raises(Refusal, match="'Norte' and 'Sur' list different pairs"):
        read_pairs(xlsx(Norte=listed, Sur=[["pareja"], ["C"]]))


def test_small_workbooks_that_are_huge_when_opened():
    for content in (
        *(xlsx(a=[["pair"]], far=(cell, "x")) for cell in ("A20001", "CQ1048576", "XFD1048576")),
        ods(["pair"], ["x" * 30_000] * 20, repeated=15_000),
    ):
        assert len(content) < 10_000
        with pytest.raises(Refusal, match="too large"):
            read_pairs(content)


def test_short_texts_in_each_encoding():
    words, draw = ["Peña", "MUÑOZ", "¡Olé!", "“Gallo”", "€", "Á", "=1+1", "Los"], random.Random(1)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252") * 30:
        text = "\n".join(draw.choices(words, k=draw.randint(1, 5)))
        assert as_text(text.encode(encoding)) == text


@pytest.mark.parametrize("mark", "\0\x1b\x85\xad\u061c\u200e\u202e\u2066\ufdd0\uffff\U0001fffe")
def test_unseen_marks_are_no_part_of_a_name(mark):
    assert tidy_name(f"{mark}Peña{mark}") == "Peña"


def test_joiners_stay_in_a_name_and_do_not_tell_two_apart():
    assert tidy_name("Los 👨\u200d👦") == "Los 👨\u200d👦"
    assert tidy_name("\u200d") == ""
    assert name_key("A\u200d") == name_key("A\ufe0f") == name_key("a")


def test_names_stored_with_unseen_marks_still_play_and_export(api, monkeypatch):
    desk = Desk(api)
    desk(name="Copa")
    with monkeypatch.context() as as_released:
        as_released.setattr("tranque.app.tournament.desk.actions.name_key", str)
        api.state.desk.enter([Pair("A"), Pair("A\u200e"), Pair("B\uffff\x07", ("Eva\ufffe",))])
    desk("/pairs/1", "PATCH", active=True, players=["Ana"])
    desk("/pairs", text="B", status=409)
    desk("/pairs", text="C")
    desk("/draw")
    desk("/start")
    desk.result(1, 1, 100, 40)
    view = desk.result(1, 2, 100, 40)
    for names in (("pairs.csv", "results.csv"), ["tournament.xlsx"] * 2):
        files = [api.owner.get(f"/api/tournament/{view['id']}/{name}").content for name in names]
        pairs = read_pairs(files[0])
        assert pairs == [Pair("A"), Pair("A (2)", ("Ana",)), Pair("B", ("Eva",)), Pair("C")]
        assert len(read_results(files[1], pairs)) == 2
    assert openpyxl.load_workbook(io.BytesIO(files[0]))["pairs"]["A4"].value == "B"


def test_a_preview_enters_nobody_and_a_script_needs_none(api):
    desk, files = Desk(api), {"file": ("p.csv", "pareja;activa\nPeña;no".encode("cp1252"))}
    desk(name="Copa")
    pena = [{"name": "Peña", "players": [], "active": False, "table": None}]
    look = api.owner.post("/api/tournament/import?preview=true", files=files)
    assert (look.status_code, look.json()["preview"], desk.view["pairs"]) == (200, pena, [])
    done = api.owner.post("/api/tournament/import", files=files)
    assert (done.status_code, done.json()) == (201, {"tournament": desk.view})
    assert desk.view["pairs"] == pena
    desk("/pairs?preview=true", text="PEÑA", status=409)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "--hand east=6-6, 4-3 --hand west= 5-4 , 5-3",
            "--hand|east=6-6, 4-3|--hand|west= 5-4 , 5-3",
        ),
        ("--hand=east=6-6 4-3 --chain 6-4, 4-1", "--hand=east=6-6 4-3|--chain|6-4, 4-1"),
        ("--south 0.28, 0.7 2026", "--south|0.28, 0.7|2026"),
        ("--option premios=50, 25 1.jpg", "--option|premios=50, 25|1.jpg"),
        ("--hand south= 1.jpg --set 6 7", "--hand|south=|1.jpg|--set|6|7"),
    ],
)
def test_a_list_typed_with_spaces_is_one_value(typed, meant):
    assert rejoined(typed.split()) == meant.split("|")


def test_hands_typed_with_spaces_are_scored(monkeypatch, capsys):
    typed = "tranque score --hand south= --hand east=6-6, 4-3 --hand west=5-4, 5-3 --hand north=2-1"
    monkeypatch.setattr("sys.argv", typed.split())
    with pytest.raises(SystemExit, match="0"):
        main()
    assert capsys.readouterr().out.startswith("Domino. 36 for Us.")


def test_a_chats_list_loses_its_numbers_though_the_last_names_have_none():
    pairs = pasted_pairs("1. Ana / Luis\n2. B\n3. C\nD\n\nLista de espera\nE")
    assert [pair.name for pair in pairs] == ["Ana / Luis", *"BCDE"]
    assert [pair.name for pair in pasted_pairs("1. FC Ponce\nB")] == ["1. FC Ponce", "B"]
