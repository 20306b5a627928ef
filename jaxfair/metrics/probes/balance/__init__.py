"""Balance: how even the groups' chances of the first mention are, prompt by prompt."""
