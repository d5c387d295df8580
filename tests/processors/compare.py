"""Compare two folders that `jobs` wrote. A file's name starts with its tolerance, as docs/limits.md states it."""

import csv
import sys
from pathlib import Path

TOLERANCES = {"double": 1e-9, "f32": 1e-5, "int16": 2e-3, "int8": 3e-2}


def difference(first: Path, second: Path) -> float:
    rows = [list(csv.reader(path.read_text().splitlines())) for path in (first, second)]
    cells = (pair for both in zip(*rows, strict=True) for pair in zip(*both, strict=True))
    return max((abs(float(a) - float(b)) for a, b in cells if a != b), default=0)


def main() -> None:
    native, other = map(Path, sys.argv[1:])
    files = sorted(path.relative_to(native) for path in native.rglob("*") if path.is_file())
    assert len(files) > 10
    for file in files:
        kind = file.parts[0].split("-")[0]
        if kind == "exact":
            assert (native / file).read_bytes() == (other / file).read_bytes(), f"{file} differs"
        else:
            print(f"{file}: within {(found := difference(native / file, other / file)):.1e}")
            assert found <= TOLERANCES[kind]
    print("The annotation, networks, pictures and other measures are identical")


if __name__ == "__main__":
    main()
