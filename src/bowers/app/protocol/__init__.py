"""The one definition of docs/protocol.md: what clients send, what they are told, and the limits."""
