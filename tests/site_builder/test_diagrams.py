import re
from itertools import combinations
from random import Random
from xml.etree.ElementTree import fromstring

import pytest

from site_builder.live import diagram, linked, moves, sets, tex


def drawn(edges, **options):
    return fromstring(str(diagram(edges, **options)))


def boxes(picture):
    """Each node's left, top, right and bottom."""
    found = {}
    for node in picture.findall(".//g[@class='node']"):
        x, y, width, height = (float(node[0].get(one)) for one in ("x", "y", "width", "height"))
        found[node.get("data-move")] = x, y, x + width, y + height
    return found


def gap(box, x, y):
    return max(box[0] - x, x - box[2], box[1] - y, y - box[3])


@pytest.mark.parametrize("direction", ["down", "up", "right", "left"])
def test_in_any_graph_boxes_stand_apart_and_arrows_join_them(direction):
    dice = Random(direction)
    for _ in range(25):
        names = [f"n{at}" + "m" * dice.randrange(9) for at in range(dice.randint(1, 9))]
        edges = [(*dice.choices(names, k=2), dice.choice(["", "a label"])) for _ in range(10)]
        picture = drawn(edges, nodes=names, direction=direction)
        placed = boxes(picture)
        left, top, width, height = map(float, picture[0].get("viewBox").split())
        assert sorted(placed) == sorted(names)
        for a, b in combinations(placed.values(), 2):
            assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]
        for (tail, head, _), edge in zip(
            edges, picture.findall(".//g[@class='edge']"), strict=True
        ):
            line, tip = ([*map(float, re.findall(r"-?[\d.]+", one.get("d")))] for one in edge)
            assert abs(gap(placed[tail], *line[:2])) < 4 and abs(gap(placed[head], *tip[:2])) < 4
            whole = left, top, left + width, top + height
            assert all(gap(whole, *place) <= 0 for place in zip(line[::2], line[1::2], strict=True))


def test_a_trees_leaves_keep_their_order_below_their_parents():
    dice = Random(2)
    for _ in range(40):
        edges = [(dice.randrange(child), child) for child in range(1, 14)]
        placed = boxes(drawn(edges, nodes=dice.sample(range(14), 14)))
        for (parent, child), (other, later) in combinations(edges, 2):
            one, two, above, beside = (placed[str(name)] for name in (child, later, parent, other))
            assert one[1] > above[3]
            if one[1] == two[1]:
                assert (one[0] < two[0]) == (above[0] <= beside[0])


def test_labels_and_attributes_go_where_they_are_given():
    nodes = {"a": ("<A>", linked("k"), moves("mine")), "b": sets(n=2), "c": tex("x_1"), "d": ()}
    picture = drawn([("a", "b", tex("w"), {"color": "red"}), ("b", "c", "<then>")], nodes=nodes)
    assert picture.get("aria-label") == "<A> to b, w; b to x_1, <then>; d"
    assert picture.find(".//g[@data-key='k'][@data-move='mine']/text").text == "<A>"
    assert picture.find(".//g[@role='button']/text").text == "b"
    assert picture.find(".//g[@color='red']").get("data-move") == "a>b"
    assert [one.get("data-tex") for one in picture.findall(".//*[@data-tex]")] == ["w", "x_1"]
    assert not picture.findall(".//*[@id]")


@pytest.mark.parametrize(
    ("edges", "message"), [(["ab"], "tail, head"), ([(0, n) for n in range(301)], "300 nodes")]
)
def test_what_cannot_be_drawn_is_refused(edges, message):
    with pytest.raises((TypeError, ValueError), match=message):
        diagram(edges)
