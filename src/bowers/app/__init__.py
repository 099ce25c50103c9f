"""What the product does, with no sockets, SQL or threads. The programs in `hosts` run it."""
