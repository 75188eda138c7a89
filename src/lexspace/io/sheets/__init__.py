"""Writing a user's table back with columns added, and every other cell as it was."""
