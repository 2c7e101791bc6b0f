"""What several routes are asked, or answer. A route's own models stand beside it."""
