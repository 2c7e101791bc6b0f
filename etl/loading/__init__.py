"""Puts a list into a store: one load, the first use, and upgrades of what earlier releases stored."""
