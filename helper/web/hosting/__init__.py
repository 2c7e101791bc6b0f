"""Who may reach a server, and what each request may cost."""
