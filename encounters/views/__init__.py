"""What each viewer may know, and how it is worded. A screen gets nothing else."""
