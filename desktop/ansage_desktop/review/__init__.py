"""Looking back: replay, the review's pages, and mending earlier steps."""
