"""Results as SVG, DOT, CSV and HTML."""
