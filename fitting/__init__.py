"""Fitting the weights in `data/`. Run a module from the checkout: `python -m fitting.mapper`."""
