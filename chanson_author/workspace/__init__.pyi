from .folder import Workspace as Workspace
from .memory import Memory as Memory
