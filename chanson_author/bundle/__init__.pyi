from .boggle import BoggleBundle as BoggleBundle
from .reading import Bundle as Bundle
from .reading import parse_bundle as parse_bundle
from .reading import read_bundle as read_bundle
from .rounds import Tally as Tally
from .rounds import score_round as score_round
from .schema import bundle_schema as bundle_schema
from .telegrille import TelegrilleBundle as TelegrilleBundle
