def ranges(value):
    """The range in the file of each character of a value."""
    return [value.places.file_range(at, at + 1) for at in range(len(value.text))]
