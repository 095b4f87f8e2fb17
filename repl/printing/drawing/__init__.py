"""Drawings that have no resolution, and their conversion to SVG, PDF and pixels.

Nothing here knows about cards. `model` is the data; `paths`, `colours`, `fonts` and `pictures` make
its parts; `svg`, `pdf` and `raster` write it out. Their libraries are imported when first used.
"""
