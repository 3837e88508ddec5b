from .building import build_dictionary as build_dictionary
from .built import BuildReport as BuildReport
from .distribution import letter_distribution as letter_distribution
from .listing import DictionaryInfo as DictionaryInfo
from .listing import list_dictionaries as list_dictionaries
from .loading import load_lexicon as load_lexicon
from .table import Lexicon as Lexicon
from .word import Word as Word
