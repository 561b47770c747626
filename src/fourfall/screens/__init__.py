"""The middle layer: every page that a player can open, and what each key and command does there.

A front end draws the page that is on top of the `Stage`, and turns its device's events into
`Input`s. It holds no rule of its own.
"""
