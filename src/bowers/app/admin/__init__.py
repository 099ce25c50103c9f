"""What whoever runs a server decides: who may come in, and what is closed or deleted."""
