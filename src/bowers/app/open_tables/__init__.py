"""Tables for whoever has no friends online: finding one, running it without a host, and rating its game."""
