"""Weka's Apriori and FPGrowth: their options, definitions and reports."""
