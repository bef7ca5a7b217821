"""What people have called things before: headings with their rows' class, values and terms."""
