"""The `chanson` command."""
