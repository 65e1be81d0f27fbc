"""What an exercise can ask for."""

KINDS = ("rules", "itemsets", "candidates", "values", "arff", "weka")
