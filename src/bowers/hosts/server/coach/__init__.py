"""The coach's work for the server: the jobs that worker processes do, and the reviews in memory."""
