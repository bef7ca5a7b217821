"""SSSOM and the judge, for every kind of link: headings, alignments, values and records."""
