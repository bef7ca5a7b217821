"""One module for each way that a page can say something. `registry` lists them."""
