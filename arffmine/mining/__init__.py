"""Frequent itemsets and association rules, exact in integers and fractions."""
