"""Sentences for people, in English and Spanish, each with a code for programs."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Message:
    """A template until it is called with its values. A value may be a message itself."""

    code: str
    en: str
    es: str

    def __call__(self, **values: object) -> "Message":
        def filled(language: str) -> str:
            words = {
                name: getattr(value, language) if isinstance(value, Message) else value
                for name, value in values.items()
            }
            return str(getattr(self, language).format(**words))

        return Message(self.code, filled("en"), filled("es"))


@dataclass(frozen=True)
class Doubt:
    """Why a reading or a result may be wrong, and where in the picture, if anywhere."""

    message: Message
    at: Point | None = None

    @property
    def reason(self) -> str:
        return self.message.code


class Refusal(ValueError):
    """Input that cannot be used. Nothing has changed."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.en)
        self.message = message


class Conflict(Refusal):
    """Input that is sound, but does not fit what is already on record."""


class Forbidden(Refusal):
    """Input that is sound, but is somebody else's to give."""


class Missing(Refusal):
    """What was asked for does not exist."""


_SIDE_NAMES = {
    "us": ("Us", "Nosotros"),
    "them": ("Them", "Ellos"),
    "south": ("South", "Sur"),
    "east": ("East", "Este"),
    "north": ("North", "Norte"),
    "west": ("West", "Oeste"),
    "fifth": ("Player 5", "Jugador 5"),
    "sixth": ("Player 6", "Jugador 6"),
    "seventh": ("Player 7", "Jugador 7"),
    "eighth": ("Player 8", "Jugador 8"),
}


def side_name(side: str) -> Message:
    return Message(side, *_SIDE_NAMES[side])


def quoted(text: object) -> str:
    """Somebody's input, short and harmless enough to repeat in a message."""
    shown = repr(text)
    return shown if len(shown) <= 44 else shown[:40] + "..."
