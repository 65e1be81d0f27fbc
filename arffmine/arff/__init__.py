"""The ARFF format: dataset, reader and writer."""
