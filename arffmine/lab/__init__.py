"""Lab work: worked solutions, marking and exercises."""
