"""Work that is too slow for the event loop. Each kind has its own queue, so none can crowd out another."""
