"""The curator's folder: drafts, their own clues, scores and bans, the season."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
