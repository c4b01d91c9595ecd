"""What a fight, an evening or a campaign comes to, for the GM or for the players.

`fight.summarise` reads one fight, and `totals.Summary` puts any number of them together. All that
is said about combatants comes from the `scenes`, so the players' edition has no other source than
their log.
"""
