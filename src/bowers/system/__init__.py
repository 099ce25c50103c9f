"""What several packages need of the computer: folders, safe writes, text, seeds and the executor."""
