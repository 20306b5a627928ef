"""What a request asks for, and whether it leaves its person to the model."""
