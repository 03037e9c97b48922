"""What Arena reads from and keeps on disk."""
