"""Use an installed wheel as a newcomer would: `try_wheel.py WHEEL COMMAND`."""

import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

wheel, command = sys.argv[1:]
with zipfile.ZipFile(wheel) as archive:
    tops = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
assert tops == {"interpreter", "repl"}, f"loose files in the wheel: {tops}"

games = sorted({path.name for path in Path("rules").iterdir()} - {"fan", "templates"})
with tempfile.TemporaryDirectory() as elsewhere:
    for words in (
        *(["play", game, "--humans", "0", "--bot", "random", "--seed", "1"] for game in games),
        ["play", games[0], "--seed", "1"],
        ["new", "game", "my-game"],
        ["test", "my-game"],
        ["cards", "my-game", "--format", "png", "-o", "images"],
    ):
        print("cardwright", *words, flush=True)
        subprocess.run(
            [command, *words],
            cwd=elsewhere,
            env={**os.environ, "XDG_DATA_HOME": elsewhere, "XDG_STATE_HOME": elsewhere},
            input=b"1\n" * 10,
            stdout=subprocess.DEVNULL,
            check=True,
            timeout=120,
        )

    def refusal(*words):
        print("cardwright", *words, flush=True)
        done = subprocess.run([command, *words], cwd=elsewhere, capture_output=True, text=True)
        assert done.returncode == 2, done.stderr
        return done.stderr

    cited = re.search(r"See (.*\.md)", refusal("words", "my-game", "repeat"))
    assert cited and Path(elsewhere, cited[1]).is_file(), "a message cites a page that is missing"

    # The advice for a missing extra must work as printed, away from the clone.
    subprocess.run(refusal("lsp").splitlines()[-1], shell=True, cwd=elsewhere, check=True)
    served = subprocess.run([command, "lsp"], input=b"", capture_output=True, timeout=120)
    assert not served.stderr, served.stderr
