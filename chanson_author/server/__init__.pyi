from .app import create_app as create_app
from .database import back_up as back_up
from .running import serve as serve
