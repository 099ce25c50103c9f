"""The server. Its public face is `bowers serve` and docs/host/protocol.md."""
