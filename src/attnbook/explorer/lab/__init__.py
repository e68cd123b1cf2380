"""The models that run in the reader's browser. docs/assets/lab/ reads what this packs."""
