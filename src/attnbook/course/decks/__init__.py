"""Each chapter as a PowerPoint deck, made from its built page."""
