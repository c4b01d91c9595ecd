"""Ansage's windows and command line. They display boards and send orders, and hold no rules."""
