"""Films of whole hands: what happens at the table, and its pixels."""
