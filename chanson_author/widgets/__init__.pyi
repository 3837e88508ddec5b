from .boggle import BoggleEditor as BoggleEditor
from .workbench import Workbench as Workbench
