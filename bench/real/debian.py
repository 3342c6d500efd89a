"""Gets Debian's packages into a folder, with no need of root and no change to the system's apt."""

import subprocess
import tempfile
from pathlib import Path

ARCHIVE = "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main"


class Debian:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.has_lists = False

    def source(self, package: str) -> Path:
        """Returns the folder of a source package, with Debian's patches applied."""
        return self.unpacked("source", package, "*.dsc", "dpkg-source")

    def binary(self, package: str) -> Path:
        """Returns the folder that stands for / in a binary package."""
        return self.unpacked("download", package, "*.deb", "dpkg-deb")

    def unpacked(self, verb: str, package: str, pattern: str, unpacker: str) -> Path:
        result = self.folder / package
        if not result.exists():
            self.update_lists()
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                self.apt_get(Path(scratch), verb, "--download-only", package)
                [archive] = Path(scratch).glob(pattern)
                subprocess.run([unpacker, "-x", archive, "tree"], cwd=scratch, check=True, capture_output=True)
                Path(scratch, "tree").rename(result)
        return result

    def update_lists(self) -> None:
        if not self.has_lists:
            (self.folder / ".apt/lists/partial").mkdir(parents=True, exist_ok=True)
            (self.folder / ".apt/sources.list").write_text(f"deb {ARCHIVE}\ndeb-src {ARCHIVE}\n")
            self.apt_get(self.folder, "update", "--error-on=any")
            self.has_lists = True

    def apt_get(self, folder: Path, *arguments: str) -> None:
        state = self.folder / ".apt"
        options = [f"-oDir::Etc::SourceList={state}/sources.list", "-oDir::Etc::SourceParts=-",
                   f"-oDir::State::Lists={state}/lists", f"-oDir::Cache={state}"]
        subprocess.run(["apt-get", *options, *arguments], cwd=folder, check=True, capture_output=True)
