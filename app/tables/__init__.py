"""The room's numbered tables, each with its own match, camera and pages."""
