"""Turn the XML screen on stdin into JSON that is the same for every dialect."""

import argparse
import json
import sys
from xml.etree import ElementTree

# The tag or attribute that each dialect has for each idea.
DIALECTS = {
    "a": {
        "collection": "collection", "field": "field", "submission": "submission", "button": "button",
        "name": "id", "value": "value", "method": "method", "path": "action", "sends": "ref", "calls": "submit",
        "layout": ("model", "view", "label"),
    },
    "b": {
        "collection": "Record", "field": "Column", "submission": "Service", "button": "Action",
        "name": "name", "value": "default", "method": "verb", "path": "url", "sends": "input", "calls": "call",
        "layout": ("Records", "Services", "Layout", "Caption"),
    },
}  # fmt: skip


def prepare(root, words):
    def name(element):
        return element.attrib[words["name"]]

    collections = {
        name(collection): {name(field): field.get(words["value"], "") for field in collection.iter(words["field"])}
        for collection in root.iter(words["collection"])
    }
    pressed = {button.get(words["calls"]) for button in root.iter(words["button"])}
    submissions = [
        {
            "name": name(submission),
            "method": submission.attrib[words["method"]].upper(),
            "path": submission.attrib[words["path"]],
            "sends": submission.get(words["sends"]),
            "has_button": name(submission) in pressed,
        }
        for submission in root.iter(words["submission"])
    ]
    known = {root.tag, *words["layout"], *(words[idea] for idea in ("collection", "field", "submission", "button"))}
    return {
        "screen": name(root),
        "names": [*collections, *(submission["name"] for submission in submissions)],
        "collections": collections,
        "submissions": submissions,
        "unsupported": sorted({element.tag for element in root.iter()} - known),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dialect", choices=DIALECTS, required=True)
    dialect = parser.parse_args().dialect
    try:
        print(json.dumps(prepare(ElementTree.parse(sys.stdin.buffer).getroot(), DIALECTS[dialect]), indent=2))
    except ElementTree.ParseError as error:
        sys.exit(f"The screen is not valid XML: {error}")
    except KeyError as error:
        sys.exit(f"An element lacks the attribute {error}, which dialect {dialect} needs.")
