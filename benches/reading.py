"""The cost of reading each format, as a share of the cost of analysing it.

    python benches/reading.py target/release/speechnet FOLDER

A file that is named twice is read twice but analysed once, because its doc_id is then taken. The extra time is
that of reading it, and of writing the error.
"""

import resource
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

COPIES = 100


def cpu_seconds(program: str, files: list[Path]) -> float:
    """The least CPU time of three runs of `analyze`."""
    times = []
    for _ in range(3):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([program, "analyze", "--threads", "1", *map(str, files)], capture_output=True, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def main() -> None:
    root = Path(__file__).parent.parent
    program, folder = sys.argv[1], Path(sys.argv[2])
    by_extension: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        by_extension[path.suffix].append(path)
    start_up = cpu_seconds(program, [root / "examples/transcripts/kitchen.txt"])
    print("format,files,reading_ms,analysing_ms,share")
    for extension, files in sorted(by_extension.items()):
        once = cpu_seconds(program, files)
        reading = (cpu_seconds(program, files * (COPIES + 1)) - once) / COPIES
        analysing = once - start_up
        share = f"{reading / analysing:.1%}" if analysing > 0.005 else "too little speech to tell"
        print(f"{extension},{len(files)},{1000 * reading:.2f},{1000 * analysing:.0f},{share}")


if __name__ == "__main__":
    main()
