"""What a figure draws, read without a browser. See also tests/browser/test_every_figure.py."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from htpy import div

_VOID = {"br", "wbr", "img", "input", "hr"}


class Drawn(HTMLParser):
    def __init__(self, view):
        super().__init__()
        self._builder = TreeBuilder()
        self.feed(str(div[view.html]))
        self.root = self._builder.close()
        self.text = "".join(self.root.itertext())

    def handle_starttag(self, tag, attributes):
        if tag not in _VOID:
            self._builder.start(tag, dict(attributes))

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._builder.end(tag)

    def handle_data(self, data):
        self._builder.data(data)

    def all(self, path):
        """A path is tags and `.classes`, with a space before each that lies inside the last."""
        found = [self.root]
        for step in path.split():
            found = [one for outer in found for one in [*outer.iter()][1:] if _fits(one, step)]
        return found

    def texts(self, path):
        return ["".join(one.itertext()) for one in self.all(path)]

    def tokens(self, view=0):
        return ["".join(chip.itertext()) for chip in self._chips(view)]

    def ids(self, view=0):
        return [
            int(id) if (id := chip.get("data-token-id")) else None for chip in self._chips(view)
        ]

    def _chips(self, view):
        return self.all(".tokens")[view].findall(".//*[@data-token-id]")


def _fits(element, step):
    tag, *classes = step.split(".")
    return tag in ("", element.tag) and set(classes) <= set(element.get("class", "").split())
