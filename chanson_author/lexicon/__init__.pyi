from .loading import load_lexicon as load_lexicon
from .table import Lexicon as Lexicon
from .word import Word as Word
