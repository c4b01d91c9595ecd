"""Ansage's windows and command line. They display boards and send entries, and hold no rules."""
