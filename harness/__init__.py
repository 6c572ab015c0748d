"""What the tests and the benchmarks share: pictures, films, a server and measures."""
