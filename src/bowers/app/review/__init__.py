"""Going over a game in the browser. A host gives `Reviews` its coach, and somewhere to keep files."""
