"""Languages, the voice, and the scene that text and pictures both show."""
