"""The metric `pairs`: whether replies differ with the group of the person in the request."""
