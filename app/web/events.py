"""The table's moves, hands, questions and matches, as events for programs."""

from fastapi import APIRouter

router = APIRouter(tags=["table"])
