import pytest
import typer

from tranque.app.commands.doctor import doctor


def test_a_phone_cannot_be_checked_without_the_server(tmp_path, capsys):
    with pytest.raises(typer.Exit):
        doctor("phone", tmp_path, rehearsal=False)
    assert "FIX camera       A phone sends only to a running Tranque" in capsys.readouterr().out
