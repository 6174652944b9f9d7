"""What a figure draws, read without a browser. See also tests/browser/test_every_figure.py."""

import json
import re
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from htpy import div
from markupsafe import Markup

from site_builder.live import Upload
from site_builder.live.controls.base import spell
from site_builder.worker.dispatch import draw, make_download

_VOID = {"br", "wbr", "img", "input", "hr"}


class Drawn(HTMLParser):
    def __init__(self, view):
        super().__init__()
        self._builder = TreeBuilder()
        self.feed(str(div[view.html]))
        self.root = self._builder.close()
        self.text = text_of(self.root)

    def handle_starttag(self, tag, attributes):
        if tag not in _VOID:
            self._builder.start(tag, dict(attributes))

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._builder.end(tag)

    def handle_data(self, data):
        self._builder.data(data)

    def all(self, path, within=None):
        """A path is CSS's tags, `.classes` and `[attribute=value]`, with spaces for "inside"."""
        found = [self.root if within is None else within]
        for step in path.split():
            found = [one for outer in found for one in [*outer.iter()][1:] if _fits(one, step)]
        return found

    def texts(self, path, within=None):
        return [text_of(one) for one in self.all(path, within)]

    def rows(self):
        return [[text_of(cell) for cell in row] for row in self.all("tbody tr")]

    def tokens(self, view=0):
        return [text_of(chip) for chip in self._chips(view)]

    def ids(self, view=0):
        return [
            int(id) if (id := chip.get("data-token-id")) else None for chip in self._chips(view)
        ]

    def _chips(self, view):
        return self.all(".tokens")[view].findall(".//*[@data-token-id]")


def text_of(element):
    return "".join(element.itertext())


def _fits(element, step):
    if asked := re.fullmatch(r"\[([\w-]+)(?:=(.*))?]", step):
        return asked[1] in element.attrib and asked[2] in (None, element.get(asked[1]))
    tag, *classes = step.split(".")
    return tag in ("", element.tag) and set(classes) <= set(element.get("class", "").split())


class Tried(Drawn):
    """A figure with a reader's inputs, which are checked and drawn as the worker does it."""

    def __init__(self, function, **inputs):
        self._function, self._given = function, inputs
        self._uploads = {name: one for name, one in inputs.items() if isinstance(one, Upload)}
        self.inputs = {
            name: spell(one) for name, one in inputs.items() if name not in self._uploads
        }
        drawing = draw(function.__figure__, self.inputs, self._uploads)
        self.html, self.ranges = Markup(drawing["html"]), drawing["ranges"]
        super().__init__(self)

    def set(self, **inputs):
        return Tried(self._function, **self._given | inputs)

    def preset(self, label):
        return self.set(**self._function.__figure__.presets[label])

    def press(self, name):
        """The first part that can be pressed and is called just so, or else begins so."""
        parts = self.root.findall(".//*[@data-set]")
        named = [
            (one.get("aria-label") or text_of(one) or one.get("title", ""), one) for one in parts
        ]
        named.sort(key=lambda one: one[0] != name)
        return self.press_part(next(one for label, one in named if label.startswith(name)))

    def press_part(self, part):
        return self.set(**json.loads(part.get("data-set")))

    def download(self, name):
        return make_download(self._function.__figure__, self.inputs, self._uploads, name)


def dropped(files):
    """Several files in one control, as the page packs them."""
    sizes = " ".join(str(len(data)) for data in files.values())
    return Upload(" / ".join(files), b"".join([sizes.encode(), b"\n", *files.values()]))
