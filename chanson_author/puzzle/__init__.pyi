from .answer import Answer as Answer
from .conversion import draft_from_bundle as draft_from_bundle
from .conversion import to_bundle as to_bundle
from .draft import Draft as Draft
from .draft import new_draft as new_draft
from .history import History as History
from .rules import Rules as Rules
from .storage import read_draft as read_draft
