"""What the caption, the sibling labels and the values say."""
