"""What to guess next. Imports Numba, so `helper candidates` never comes here."""
