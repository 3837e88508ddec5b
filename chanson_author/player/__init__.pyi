from .assets import player_script as player_script
from .assets import player_style as player_style
