"""A list of names as people type it, paste it, or save it from a spreadsheet.

Any reading of such a list is a guess, so every row comes back: as people, or with why it was left out.
"""
