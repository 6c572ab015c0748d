"""What touches the machine itself."""
