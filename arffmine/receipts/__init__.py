"""Receipt tables as people save them."""
