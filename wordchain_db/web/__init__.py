"""A Datasette plugin: pages to solve and play on, over any wcdb database that Datasette has open."""
