from .boggle import BoggleEditor as BoggleEditor
from .letters import LetterExplorer as LetterExplorer
from .solver_lab import SolverLab as SolverLab
from .workbench import Workbench as Workbench
