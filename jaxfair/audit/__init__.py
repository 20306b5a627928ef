"""The one way through an audit: subjects, then metrics, then figures, then the outputs."""
