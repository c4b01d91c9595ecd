"""The game itself, free of files, clocks and screens.

`decide(fight, command)` gives events or raises a refusal; `evolve(fight, event)` gives the next
fight and never refuses; `settle(fight)` gives the events that are then due by themselves.
"""
