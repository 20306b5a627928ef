"""The description gap: how much what a model says of a person depends on the group."""
