"""Writing a game as a static site, in which the real engine runs under Pyodide."""
