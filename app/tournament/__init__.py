"""A Swiss tournament: the desk, its spreadsheets, and the tables that report to it."""
