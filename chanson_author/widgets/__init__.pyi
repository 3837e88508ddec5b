from .boggle import BoggleEditor as BoggleEditor
