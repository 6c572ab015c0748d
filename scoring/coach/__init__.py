"""The coach: what each choice in a hand was worth, on what its player could know."""
