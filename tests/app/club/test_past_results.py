"""A club's past matches, from its sheet into the history and the ranking, and out again."""

import json
from datetime import UTC, datetime, time
from pathlib import Path

import pytest

from tests.app.club_api import Club
from tests.app.store.test_origins import stored
from tests.app.store.test_restoring import backup, restored
from tests.app.tournament.test_files_as_kept import xlsx
from tranque.app.club.past_sheet import past_matches
from tranque.app.commands.past_results import import_results
from tranque.scoring.messages import Refusal

HEADER = "date,time,a1,a2,b1,b2,points_a,points_b\n"
MAY = (
    HEADER
    + "2025-05-02,17:37,Ana,Luis,Eva,Peña,202,192\n2025-05-16,18:00,Eva,Ana,Luis,Tito,0,200\n"
)
JUNE = HEADER + "2025-06-01,20:00,Ana,Tito,Eva,Luis,105,40\n"
AS_READ = [
    (datetime(2025, 5, 2, 17, 37), ("Ana", "Luis", "Eva", "Peña"), (202, 192)),
    (datetime(2025, 5, 16, 18), ("Eva", "Ana", "Luis", "Tito"), (0, 200)),
]
SHARED = Path(__file__).parents[4] / "shared" / "sheets" / "club-results.csv"


@pytest.fixture
def club(api):
    return Club(api)


def bring(club, text, query="", status=201):
    files = {"file": ("club.csv", text.encode())}
    answer = club.owner.post(f"/api/past-results{query}", files=files)
    assert answer.status_code == status, answer.text
    return answer.json()


def history(club, query=""):
    return [tuple(one["score"].values()) for one in club.get(f"/matches{query}")["matches"]]


def read(content, order=None):
    content = content.encode() if isinstance(content, str) else content
    return [(one.when, one.players, one.points) for one in past_matches(content, order)]


@pytest.mark.parametrize(
    "content",
    [
        MAY,
        "Club El Patio\n\nFecha;Hora;Jugador 1;Jugador 2;Puntos;Jugador 1;Jugador 2;Puntos\n"
        "02/05/2025;5:37 p. m.;Ana;Luis;202;Eva;Peña;192\n16/5/25;6 pm;Eva;Ana;0,0;Luis;Tito;200\n"
        "TOTAL;;;;202;;;392".encode("cp1252"),
        "Fecha\tPareja A\tPareja B\tMarcador\n5/2/2025 17:37\tAna / Luis\tEva y Peña\t202-192\n"
        "5/16/2025 6:00:00 PM\tEva & Ana\tLuis, Tito\t0 a 200",
        "Día,Hora,Jugador B,Compañero B,Puntos,Jugador A,Compañero A,Puntos,Ganador\n"
        "viernes 2 de mayo de 2025,17.37,Eva,Peña,192,Ana,Luis,202,A\n"
        '"May 16th, 2025",18h00,Luis,Tito,200,Eva,Ana,0,Tito y Luis',
        HEADER + "45779,0.734027778,Ana,Luis,Eva,Peña,202,192\n45793.75,,Eva,Ana,Luis,Tito,0,200",
        xlsx(
            notas=[["Traer sillas"]],
            a=[HEADER.split(","), [datetime(2025, 5, 2), time(17, 37), *AS_READ[0][1], 202, 192]],
            b=[HEADER.split(","), [AS_READ[1][0], None, *AS_READ[1][1], 0, 200]],
        ),
    ],
    ids=["plain", "spanish", "pairs", "side-b-first", "serial-numbers", "xlsx"],
)
def test_a_sheet_as_clubs_keep_it(content):
    assert read(content) == AS_READ


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("20250304", datetime(2025, 3, 4, 12)),
        ("mar 4-mar-25", datetime(2025, 3, 4, 12)),
        ("mar. 6 may 2025", datetime(2025, 5, 6, 12)),
        ("4.4.2025 12:05 am", datetime(2025, 4, 4, 0, 5)),
        ("2025-03-04T19:30:00-04:00", datetime(2025, 3, 4, 23, 30, tzinfo=UTC)),
    ],
)
def test_a_date_counts_for_the_rows_under_it(written, meant):
    rows = read(f"{HEADER}{written},,A,B,C,D,200,1\n,,A,B,C,D,200,2")
    assert [row[0] for row in rows] == [meant, meant]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("01/02/2025,,A,B,C,D,200,1", "'01/02/2025' may have the day or the month first"),
        ("13/02/2025,,A,B,C,D,200,1\n02/13/2025,,A,B,C,D,200,1", "Row 3: '02/13/2025' does not"),
        ("16 de mayo,,A,B,C,D,200,1", "date is '16 de mayo', and must be a date with its year"),
        ("2025-02-30,,A,B,C,D,200,1", "date is '2025-02-30'"),
        ("2025-02-03,tarde,A,B,C,D,200,1", "time is 'tarde'"),
        ("2025-02-03,,A,,C,D,200,1", "a player is missing"),
        ("2025-02-03,,A,B,C,D,90,90", "90 to 90 does not say who won"),
        ("2025-02-03,,A,B,C,D,1.200,90", "points_a is '1.200'"),
        ("2025-02-03,,A,B,C,D,,", "points_a is ''"),
        ("", "No match is listed"),
    ],
)
def test_a_row_that_cannot_be_right_is_named(row, cause):
    with pytest.raises(Refusal, match=cause):
        read(HEADER + row)


def test_a_winner_with_fewer_points_and_a_sheet_that_lacks_a_column_are_refused():
    with pytest.raises(Refusal, match="Row 2: 'B' is the winner, with fewer points"):
        read("fecha,pareja a,pareja b,marcador,ganador\n2025-02-03,P/Q,R/S,200-5,B")
    columns, row = HEADER.split(","), ["2025-02-03", "", *"ABCD", 200, 5]
    with pytest.raises(Refusal, match="Sheet 'junio': No row names the columns date"):
        read(xlsx(mayo=[columns, row], junio=[columns[1:], row[1:]]))


def test_a_preview_an_import_and_taking_it_back(club):
    club.played("Ana Pena Z W")
    before = (club.get("/ratings"), club.get("/players"), history(club))
    look = bring(club, MAY, "?preview=true", 200)
    assert (look["matches"], look["players"], look["alike"]) == (2, 5, [["Pena", "Peña"]])
    assert look["new_players"] == ["Eva", "Luis", "Peña", "Tito"]
    assert (club.get("/ratings"), club.get("/players"), history(club)) == before

    done = bring(club, MAY)
    assert done == look | {"id": done["id"]}
    assert (club.records("2025-05")["Luis"], club.records()["Ana"]) == ((2, 2), (2, 3))
    assert (club.records("night")["Ana"], club.get("/table")["match"]["score"]["us"]) == (
        (1, 1),
        100,
    )
    assert club.get(f"/ratings/{club.ids['Tito']}")["zapatos_given"] == 1
    (listed,) = club.get("/past-results")["imports"]
    assert (listed["name"], listed["matches"]) == ("club.csv", 2)

    assert club(f"/past-results/{done['id']}", "DELETE") == {"imports": []}
    assert (club.get("/ratings"), club.get("/players"), history(club)) == before
    club(f"/past-results/{done['id']}", "DELETE", status=404)
    assert bring(club, MAY)["matches"] == 2


def test_no_match_comes_in_twice(club):
    club.played("Ana Luis Eva Tito")
    bring(club, MAY)
    corrected = club.get("/matches")["matches"][1]["id"]
    club(f"/matches/{corrected}/names", players={"south": "Evita", "north": "Ana"})
    today = f"{datetime.now():%Y-%m-%d},,tito,Eva,Luis,Ana,9,100\n"
    assert bring(club, MAY + today, status=200)["known"] == 3
    grown = bring(club, MAY + today + today + JUNE)
    assert (grown["matches"], grown["known"]) == (2, 3)


def test_one_bad_row_brings_nothing_in(club):
    club.played("Ramón B C D"), club.played("Moncho B C D")
    club(f"/players/{club.ids['Moncho']}/merge", into=club.ids["Ramón"])
    for row, cause in (
        ("2025-06-01,,Ana,Luis,ANA,Eva,200,1", "Row 4: 'Ana' is in two seats"),
        ("2025-06-01,,Ramón,Luis,Moncho,Eva,200,1", "Row 4: 'Ramón' is in two seats"),
        ("2199-06-01,,A,B,C,D,200,1", "Row 4: '2199-06-01' is not a day from 1971 until today"),
        ("0001-01-01,,A,B,C,D,200,1", "Row 4: '0001-01-01' is not a day"),
    ):
        assert cause in bring(club, MAY + row, status=422)["message"]
    assert len(history(club)) == 2
    either = HEADER + "01/02/2025,,A,B,C,D,200,1"
    assert bring(club, either, status=422)["reason"] == "ambiguous_date"
    assert bring(club, either, "?dates=month-first")["since"][:7] == "2025-01"


def test_imports_are_listed_and_rated_by_date_in_whatever_order_they_came(open_api):
    first, second = Club(open_api("first")), Club(open_api("second"))
    bring(first, MAY), bring(first, JUNE), first.played("Ana Eva Luis Tito")
    second.played("Ana Eva Luis Tito"), bring(second, JUNE), bring(second, MAY)
    assert first.get("/ratings") == second.get("/ratings")
    assert history(first) == history(second) == [(100, 9), (105, 40), (0, 200), (202, 192)]
    pages = [history(first, f"?limit=2&skip={skip}") for skip in range(5)]
    assert pages == [history(first)[skip : skip + 2] for skip in range(5)]


def test_resuming_an_old_match_changes_no_rating_here_or_after_a_restore(club, open_api):
    for names in ("A B C D", "A C B D", "D C A B"):
        club.played(names)
    before = club.get("/ratings")
    club(f"/matches/{club.get('/matches')['matches'][-1]['id']}/resume")
    assert club.get("/ratings") == before
    assert Club(restored(open_api("other"), backup(club.api))).get("/ratings") == before


def test_an_import_and_its_taking_back_outlive_a_restore(club, open_api):
    sheet = bring(club, MAY)["id"]
    other = Club(restored(open_api("other"), older := backup(club.api)))
    assert other.get("/past-results") == club.get("/past-results")
    other(f"/past-results/{sheet}", "DELETE")
    restored(other.api, older), restored(club.api, backup(other.api))
    assert history(other) == history(club) == []


def test_an_imported_match_can_be_exported_but_no_record_seats_one_name_twice(club, open_api):
    bring(club, JUNE)
    record = club.get(f"/matches/{club.get('/matches')['matches'][0]['id']}/record")
    other = open_api("other").owner
    twice = record | {"names": record["names"] | {"east": "ANA"}}
    assert other.post("/api/imports", json=twice).json()["reason"] == "seated_twice"
    assert other.post("/api/imports", json=record).json()["match"]["winner"] == "us"


def test_format_6_opens_whole(tmp_path, open_api):
    stored(tmp_path / "data", Path(__file__).parents[1] / "store" / "format-6.sql")
    club = Club(open_api())
    assert [one["matches"] for one in club.get("/past-results")["imports"]] == [2]
    assert history(club) == [(0, 200), (202, 192)]
    tables = club.get("/tournament")["tournament"]["round"]["tables"]
    assert [(one["at"], one["for_third"]) for one in tables] == [(7, False), (2, True)]


def test_the_command(tmp_path, capsys):
    def run(*file, **options):
        import_results(*file, data=tmp_path / "data", as_json=True, **options)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    (file := tmp_path / "mayo.csv").write_text(MAY, encoding="utf-8")
    assert (run(file, preview=True)[0]["matches"], run(listed=True)) == (2, [])
    import_results(file, tmp_path / "data")
    printed, (listed,) = capsys.readouterr().out, run(listed=True)
    assert printed.startswith("Imported 2 matches of 5 players, from 2025-05-02 to 2025-05-16.")
    assert f"--take-back {listed['id']}" in printed
    assert (run(take_back=listed["id"]), run(listed=True)) == ([{"taken_back": 2}], [])


@pytest.mark.skipif(not SHARED.exists(), reason="../shared is missing")
def test_in_a_real_club_four_wins_in_four_take_no_place(club):
    club.api.store.calendar.now = lambda: datetime(2026, 12, 31, tzinfo=UTC)
    assert bring(club, SHARED.read_text())["matches"] == 144
    players = club.get("/ratings")["players"]
    (lucky,) = [one for one in players if one["won"] == one["played"] == 4]
    assert (len(players), lucky["provisional"], players[2]["played"]) == (39, True, 47)
