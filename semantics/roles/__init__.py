"""Clauses to frames: each clause's verb entry and its phrases' roles, chosen together.

`chooser.py` runs the steps, each a kernel over a batch: `shortlist.py` finds the likeliest entries,
`votes.py` lets the rules propose roles, `network.py` adds what was learned, and `assignment.py`
picks the entry and the roles with the highest total.
"""
