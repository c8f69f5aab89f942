"""A score pad for a phone that lies between two players with real cards. It runs in Pyodide."""
