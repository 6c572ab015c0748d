"""What the data folder holds beside the database."""
