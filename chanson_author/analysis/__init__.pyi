from .boggle import plot_draws as plot_draws
from .boggle import survey_draws as survey_draws
from .dictionaries import letter_table as letter_table
from .dictionaries import plot_funnel as plot_funnel
from .dictionaries import plot_letters as plot_letters
