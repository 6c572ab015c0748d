"""The organiser's side of a tournament."""
