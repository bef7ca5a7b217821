"""The compiled lexicon, vocabularies, stylesheets and example pages, with their licences."""
