"""Checked syntax trees to SQL."""
