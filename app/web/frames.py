"""Routes for a phone that is a table's camera."""

from fastapi import APIRouter

router = APIRouter(tags=["camera"])
