from .boggle import BoggleBundle as BoggleBundle
from .reading import Bundle as Bundle
from .reading import parse_bundle as parse_bundle
from .reading import read_bundle as read_bundle
from .schema import bundle_schema as bundle_schema
from .telegrille import TelegrilleBundle as TelegrilleBundle
