"""What a table does: its seats, commands and clocks. It needs an event loop, and no sockets, SQL or threads.

A host gives a `RoomRegistry` its `Services`, and a `Connection` a `Channel` for each client.
"""
