"""Finds a model's profile."""

from pathlib import Path

from pytest_bfcl.models.profile import Profile


def find_profile(name: str, user_file: Path | None) -> Profile:
    """A name that no profile has is any model on an OpenAI-compatible server."""
    return Profile(name, name, provider="reference" if name == "reference" else "openai-compatible")


def list_profiles(user_file: Path | None) -> list[Profile]:
    return [find_profile("reference", user_file)]
