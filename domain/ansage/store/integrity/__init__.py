"""Checking a campaign file, backing it up, and salvaging a damaged one."""
