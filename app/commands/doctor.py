"""`tranque doctor`."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from typing import Annotated, NamedTuple, NoReturn

import httpx2
import numpy as np
import typer

from tranque.app.camera.pictures import PictureQuality, quality_view
from tranque.app.camera.settings import FILE_NAME, KeptSettings
from tranque.app.camera.views.setup import CameraSetup
from tranque.app.commands.common import SOURCES, AsJson, Data, Port, print_json
from tranque.app.store.folder import default_folder
from tranque.firmware import doctor as checks
from tranque.firmware.cameras.camera import CameraLost
from tranque.firmware.cameras.phone_cut import window
from tranque.firmware.cameras.pinning import FINGERPRINT, endpoint_of, place_of
from tranque.firmware.cameras.sources import source_named
from tranque.firmware.doctor import Finding
from tranque.vision.photos import Photo
from tranque.vision.table_reader import TableReader

_FRAMES_TO_SETTLE = 8  # the exposure needs a moment


class _Seen(NamedTuple):
    source: str
    problem: str | None = None
    sight: PictureQuality | None = None


def doctor(
    source: Annotated[str, typer.Option(help=SOURCES)] = "auto",
    data: Data = None,
    port: Port = 8000,
    as_json: AsJson = False,
    accept_certificate: Annotated[
        str | None,
        typer.Option(
            metavar="FINGERPRINT", help="Trust a network camera's new certificate, and exit."
        ),
    ] = None,
    rehearsal: Annotated[
        bool, typer.Option(help="Find how many cameras this machine will carry.")
    ] = True,
) -> None:
    """Check the camera and the machine. Lay some tiles face up first."""
    folder = data or default_folder()
    if accept_certificate is not None:
        _report([_accept(accept_certificate, source, KeptSettings(folder / FILE_NAME))], as_json)
    table_reader = TableReader()
    # A running server holds its camera, so it is asked instead.
    camera = _ask_the_server(port) if source == "auto" else None
    findings = [
        *_camera_findings(camera or _look(source, KeptSettings(folder / FILE_NAME), table_reader)),
        checks.check_speed(table_reader),
        *([checks.check_capacity()] if rehearsal else []),
        checks.check_disk(folder),
        checks.check_temperature(),
        *checks.check_power(),
    ]
    _report(findings, as_json)


def _report(findings: list[Finding], as_json: bool) -> NoReturn:
    for finding in findings:
        if as_json:
            print_json(asdict(finding))
        else:
            mark = {"ok": "ok", "fix": "FIX", "unknown": "?"}[finding.state]
            print(f"{mark:4}{finding.check:13}{finding.says}")
    raise typer.Exit(any(finding.state == "fix" for finding in findings))


def _accept(given: str, name: str, kept: KeptSettings) -> Finding:
    if not FINGERPRINT.fullmatch(fingerprint := given.strip().lower()):
        raise typer.BadParameter(
            "copy the fingerprint from the camera's message", param_hint="--accept-certificate"
        )
    source = source_named(name, kept.current.source)
    try:
        endpoint = endpoint_of(source.name)
    except ValueError:  # its port is no number
        endpoint = None
    if not endpoint:
        raise typer.BadParameter(
            "give the camera's https or rtsps address, or the server's --data",
            param_hint="--source",
        )
    kept.accept(place := place_of(endpoint), fingerprint)
    says = f"Accepted for {place}. A running Tranque opens the camera within some seconds."
    return Finding("certificate", "ok", says)


def _ask_the_server(port: int) -> _Seen | None:
    try:
        answer = httpx2.get(f"http://127.0.0.1:{port}/api/camera", timeout=10, trust_env=False)
        camera = CameraSetup.model_validate_json(answer.content)
    except (httpx2.HTTPError, ValueError):
        return None
    return _Seen(camera.source, camera.problem.message if camera.problem else None, camera.sight)


def _look(name: str, kept: KeptSettings, table_reader: TableReader) -> _Seen:
    settings = kept.current
    source = source_named(name, settings.source)
    if source.kind == "phone":
        return _Seen(source.kind, "A phone sends only to a running Tranque. Start it.")
    if source.kind == "none":
        return _Seen(source.kind)
    try:
        with closing(source.open(settings.mains_hertz, kept.first_seen)) as camera:
            frames = (camera.read() for _ in range(_FRAMES_TO_SETTLE))
            *_, frame = (one for one in frames if one is not None)
    except CameraLost as lost:
        return _Seen(source.kind, lost.message.en)
    picture = np.ascontiguousarray(frame[window(frame, settings.area)])
    return _Seen(
        source.kind, sight=quality_view(frame, picture, table_reader.read(Photo.of(picture)))
    )


def _camera_findings(camera: _Seen) -> Iterator[Finding]:
    if camera.problem:
        yield Finding("camera", "fix", camera.problem)
    elif camera.source == "none":
        yield Finding(
            "camera", "fix", "None is on. Connect one, and choose it under Camera on the page."
        )
    elif not (sight := camera.sight):
        yield Finding("camera", "unknown", "It is starting. Try again in a moment.")
    else:
        yield Finding("camera", "ok", "{}, {} x {}.".format(camera.source, *sight.size))
        advised = {one.reason: one.message for one in sight.advice}
        yield from checks.check_sight(sight.tile_width, sight.brightness, advised)
