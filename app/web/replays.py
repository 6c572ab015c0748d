"""Routes for a finished hand's record: its replay, its review, and its file."""

from fastapi import APIRouter

router = APIRouter(tags=["matches"])
