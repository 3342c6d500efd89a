"""gather_notices.py OUT LIBRARY...: writes the licence notices of the packages that hold the libraries."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

Notices = dict[str, Path]


def of_debian(library: Path) -> Notices:
    if not shutil.which("dpkg-query"):
        return {}
    owner = subprocess.run(["dpkg-query", "--search", library], capture_output=True, text=True).stdout.split(":")[0]
    notice = Path("/usr/share/doc", owner, "copyright")
    if not owner or not notice.exists():
        return {}
    # It only points to the texts of the commonest licences.
    common = map(Path, sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text()))))
    return {owner: notice, **{path.name: path for path in common if path.exists()}}


def of_conda(library: Path) -> Notices:
    for prefix in library.parents:
        for record in prefix.glob("conda-meta/*.json"):
            package = json.loads(record.read_text())
            if str(library.relative_to(prefix)) in package["files"]:
                texts = sorted(Path(package["extracted_package_dir"], "info/licenses").rglob("*"))
                return {f"{package['name']} ({path.name})": path for path in texts if path.is_file()}
    return {}


def main(out: str, *libraries: str) -> None:
    parts: dict[str, str] = {}
    for library in (Path(each).resolve() for each in libraries):
        notices = of_conda(library) or of_debian(library)
        for title, path in notices.items():
            parts.setdefault(path.read_text(errors="replace"), title)
        if not notices:
            print(f"warning: no licence notice was found for {library}; add it to {out}", file=sys.stderr)
            parts[f"The notice of {library.name} was not found.\n"] = library.name
    names = ", ".join(Path(each).name for each in libraries)
    sections = "".join(f"\n==== {title} ====\n\n{text}" for text, title in parts.items())
    Path(out).write_text(f"mlir-llvm-lsp is linked with the packages that hold {names}.\n{sections}")


if __name__ == "__main__":
    main(*sys.argv[1:])
