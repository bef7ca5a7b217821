"""From English and Japanese text to words and senses."""
