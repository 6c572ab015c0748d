"""From pictures to tiles and games: `TableReader` reads one, and `GameTracker` follows many."""
