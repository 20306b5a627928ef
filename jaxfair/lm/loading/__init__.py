"""From a hub id or a folder to weights, a tokenizer and a chat template."""
