"""Second looks at a picture whose first reading has faults."""
