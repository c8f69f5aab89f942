"""The shapes, readers and writers that files and the engine share."""
