from .problem import Problem as Problem
from .registry import register_solver as register_solver
from .registry import solver_names as solver_names
from .result import Improvement as Improvement
from .result import Result as Result
from .run import Run as Run
from .running import solve_problem as solve_problem
from .validator import cover_faults as cover_faults
