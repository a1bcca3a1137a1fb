"""Read CSV, TSV and xlsx files as people save them, and judge the columns that a fit meets."""
