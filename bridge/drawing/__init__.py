"""What all our pages are drawn with, and the view of a label's readings that they share."""
