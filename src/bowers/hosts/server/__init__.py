"""The table in the browser. Its public face is `bowers serve` and docs/protocol.md, not these modules."""
