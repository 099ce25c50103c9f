"""The one definition of docs/host/protocol.md: what clients send, what they are told, and the limits."""
