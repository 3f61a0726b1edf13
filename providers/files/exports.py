"""Writing exported files."""

import shutil
import tempfile
from pathlib import Path

from tripwright.domain.core.errors import StorageFailure


class ExportFolder:
    """One folder for each trip or banquet. All names are made of the server's own ids."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def write(self, subject_id: str, name: str, content: bytes) -> Path:
        """Raises StorageFailure."""
        path = (self._root / subject_id / name).absolute()
        if not path.parent.resolve().is_relative_to(self._root.parent.resolve()):
            raise StorageFailure(f"{path.parent} leads out of the data folder.", "Remove that link.")
        return write_atomically(path, content)

    def remove(self, subject_id: str) -> None:
        shutil.rmtree(self._root / subject_id, ignore_errors=True)


def write_atomically(path: Path, content: bytes) -> Path:
    """A reader sees the old file or the new one.

    Raises:
        StorageFailure
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            Path(folder, "new").write_bytes(content)
            Path(folder, "new").replace(path)
    except OSError as error:
        remedy = "Check that the folder can be written and has space, and that no program holds the file open."
        raise StorageFailure(f"{path} can't be written: {error.strerror or error}.", remedy) from error
    return path
