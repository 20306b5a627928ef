"""Settings: files and flags, their validation, and the whole `Config`."""
