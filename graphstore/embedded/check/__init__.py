"""Refuses what NebulaGraph refuses, and declines what it gets wrong."""
