"""What a value is: a number, a date, an address and the like."""
