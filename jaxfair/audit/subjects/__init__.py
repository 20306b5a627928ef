"""What an audit scores: a local model, a server, or a file of replies."""
