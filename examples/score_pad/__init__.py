"""This is a score pad for a phone that lies between two players with real cards. It runs in the
browser, with Pyodide."""
