from helper.knowledge.find import Several, find_conditions

__all__ = ["Several", "find_conditions"]
