"""Exports, records and rules files."""
