from .book import Clue as Clue
from .book import suggest_clues as suggest_clues
from .giveaway import giveaway_in as giveaway_in
