"""These programs are for contributors. They train the computers, take screenshots and generate files."""
