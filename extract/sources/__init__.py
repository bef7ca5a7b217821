"""From a path, a URL or a stream to bytes, to a format and to text."""
