"""The kinds of problem, in one module for each chapter."""
