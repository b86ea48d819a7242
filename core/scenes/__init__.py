"""One package for each lesson, and the catalogue that lists them."""
