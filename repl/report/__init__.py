"""The balance report, for a terminal, a spreadsheet or a browser."""
