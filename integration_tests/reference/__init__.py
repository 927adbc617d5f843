"""Plain Python statements of the documented behaviour, which share nothing with the macros."""
