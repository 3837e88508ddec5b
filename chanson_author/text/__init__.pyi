from .alphabet import Alphabet as Alphabet
from .alphabet import load_alphabet as load_alphabet
from .decoding import read_text as read_text
from .excerpt import Cell as Cell
from .excerpt import Excerpt as Excerpt
from .parsing import parse_excerpt as parse_excerpt
