"""Fills the fresh folder in which each conversation's git server starts."""

import subprocess


def make_repository(folder):
    def git(*arguments):
        subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)

    git("init", "--initial-branch=main")
    git("config", "user.name", "Example")
    git("config", "user.email", "example@example.invalid")
    git("config", "commit.gpgsign", "false")
    for name in ("README.md", "app.py", "notes.txt"):
        (folder / name).write_text(f"The first version of {name}.\n")
    git("add", ".")
    git("commit", "--message=Start")
    git("branch", "release")
    for name in ("app.py", "notes.txt"):
        (folder / name).write_text(f"The second version of {name}.\n")
