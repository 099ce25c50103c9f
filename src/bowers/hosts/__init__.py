"""Where Bowers runs: the server, the offline site, the terminal and the command line."""
