"""What boards and standings share: sort keys, pages, filters, and ways to count a rank quickly."""
