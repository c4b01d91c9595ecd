"""What can be read off a history: the board, the log, previews and the review. Nothing writes."""
