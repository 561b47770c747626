"""One reader and one writer of CSV files and workbooks, and the jobs that are done on them."""
