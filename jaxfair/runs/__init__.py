"""The run folder: its format, checkpoints, log and lock."""
