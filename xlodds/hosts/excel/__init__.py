"""Excel on Windows. Our add-in's VBA calls xlwings' COM server, which runs in our Python."""
