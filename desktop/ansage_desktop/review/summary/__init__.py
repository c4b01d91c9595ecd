"""The summary of a fight, an evening or the campaign, which takes the whole window."""
