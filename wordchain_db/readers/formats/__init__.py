"""A reader for each format. Each gives rows of cells, and leaves it to the layout to say what they hold."""
