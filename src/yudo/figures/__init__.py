"""Results -> matplotlib, in one house style."""
