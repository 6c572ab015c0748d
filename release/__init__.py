"""What a release is built and tried with. None of it is installed."""
