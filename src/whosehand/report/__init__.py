"""Reports and charts: a result as one HTML file, or as matplotlib figures."""
