"""Programs that read and print line by line."""
