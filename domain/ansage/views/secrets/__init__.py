"""The one filter between the GM's fight and anything that players get.

`public` lists the fields that they may know. `state` and `events` also take out who is hidden. The
results are states and events, so the same board, sentences and exports serve both audiences.
"""
