"""CodeGeeX4's tokenizer code fails under transformers 4.45 and later, so servers get another."""

from pathlib import Path

from pytest_bfcl.models.profile import Profile

# CodeGeeX4 continues GLM-4-9B. This repository has that vocabulary, and needs no code of its own.
REPLACEMENT = "zai-org/glm-4-9b-chat-hf"
SPECIAL_TOKEN_IDS = {
    "<|endoftext|>": 151329,
    "[gMASK]": 151331,
    "<sop>": 151333,
    "<|system|>": 151335,
    "<|user|>": 151336,
    "<|assistant|>": 151337,
    "<|observation|>": 151338,
}


def is_codegeex4(profile: Profile) -> bool:
    """Also true of a copy or a fine-tune under another name that uses the `codegeex4` profile."""
    by_profile = profile.format == "codegeex4" and profile.launch.trust_remote_code
    return by_profile or "codegeex4-all-9b" in Path(profile.model).name.lower()


def needs_replacement(profile: Profile) -> bool:
    """A local copy whose tokenizer was repaired or converted keeps it, and so works offline."""
    folder = Path(profile.model).expanduser()
    if not is_codegeex4(profile):
        return False
    if not folder.is_dir():
        return True
    try:
        pad = (folder / "tokenization_chatglm.py").read_bytes().partition(b"def _pad(")[2]
    except OSError:
        return not (folder / "tokenizer.json").exists()
    parameters = pad.partition(b")")[0]
    return bool(pad) and b"padding_side" not in parameters and b"**" not in parameters
