"""Print the edges of a.json, a.graphml and a.dot as networkx and Graphviz read them."""

import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import networkx

for graph in (networkx.node_link_graph(json.loads(Path("a.json").read_text())), networkx.read_graphml("a.graphml")):
    assert graph.is_directed()
    for first, second, edge in graph.edges(data=True):
        print(graph.nodes[first]["label"], edge["relation"], graph.nodes[second]["label"])

drawing = ElementTree.fromstring(subprocess.run(["dot", "-Tsvg", "a.dot"], check=True, capture_output=True).stdout)
first, second, relation = (text.text for text in drawing.iter("{http://www.w3.org/2000/svg}text"))
print(first, relation, second)
