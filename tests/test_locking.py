import pytest

from chanson_author._locking import folder_lock
from chanson_author.errors import ConflictError


@pytest.mark.parametrize("locks_folders", [True, False])
def test_a_second_writer_gives_up_and_gets_its_turn_later(tmp_path, monkeypatch, locks_folders):
    if not locks_folders:
        monkeypatch.setattr("chanson_author._locking._lock_folder", lambda *_: False)
    with (
        folder_lock(tmp_path),
        pytest.raises(ConflictError, match="Another program"),
        folder_lock(tmp_path, patience=0.05),
    ):
        pass
    with folder_lock(tmp_path, patience=0.05):
        assert (tmp_path / ".chanson.lock").exists() != locks_folders
