"""Front ends and research scripts that use only the public API."""
