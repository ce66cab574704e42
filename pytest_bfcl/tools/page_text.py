"""A program that reads HTML, and writes it as Markdown or as plain text."""

import sys


def as_markdown(html: str) -> str:
    from html2text import HTML2Text

    return HTML2Text().handle(html)


def as_plain_text(html: str) -> str:
    from bs4 import BeautifulSoup

    document = BeautifulSoup(html, "html.parser")
    for unseen in document.find_all(("script", "style")):
        unseen.decompose()
    return "\n".join(document.stripped_strings)


if __name__ == "__main__":
    convert = as_markdown if sys.argv[1] == "markdown" else as_plain_text
    sys.stdout.buffer.write(convert(sys.stdin.buffer.read().decode()).encode(errors="replace"))
