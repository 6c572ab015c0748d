"""The table's plane and seats, and a picture's result with its doubts."""
