"""From a picture to tiles, the chain, the hands and a result with its doubts."""
