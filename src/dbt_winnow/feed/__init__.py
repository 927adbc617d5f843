"""The commands that run a daily feed: `winnow batches`, `rejects` and `correct`."""
