from helper.handle import Helper as Solver

__all__ = ["Solver"]
