"""A small rule-based converter that reacts to feedback. It is not a model, and its figures are no model's.

Its first attempt is naive on purpose: it converts only submissions that have a button, and sends every value as a
string. On a retry it adds the submissions that the feedback names, and sends a number where the replay expected one.
"""

import json
import re
import sys

HEAD = """\
import json
import sys
from urllib.request import ProxyHandler, Request, build_opener


def send(base, method, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(base + path, data, {"Content-Type": "application/json"}, method=method)
    with build_opener(ProxyHandler({})).open(request, timeout=10) as response:
        return json.loads(response.read() or "null")
"""


def typed(field, value, feedback):
    """The feedback includes the last attempt, so a value that is already a number stays one."""
    asked = f"$.{field}: expected a number" in feedback or f'"{field}": {value}' in feedback
    return json.loads(value) if asked and re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", value) else value


def convert(prompt):
    task, _, feedback = prompt.partition("\n## The last attempt failed")
    item, _ = json.JSONDecoder().raw_decode(task, re.search(r'\{\s*"screen"', task).start())
    prefix = "".join(re.findall(r"^Path prefix: (\S+)", task, re.MULTILINE)[-1:])
    submissions = [
        submission
        for submission in item["submissions"]
        if submission["has_button"] or re.search(rf"\b{re.escape(submission['name'])}\b", feedback)
    ]
    blocks = [HEAD]
    for name, fields in item["collections"].items():
        values = {field: typed(field, value, feedback) for field, value in fields.items()}
        blocks.append(f"{name} = {json.dumps(values)}\n")
    for submission in submissions:
        arguments = ["base", json.dumps(submission["method"]), json.dumps(prefix + submission["path"])]
        arguments += [submission["sends"]] if submission["sends"] else []
        blocks.append(f"def {submission['name']}(base):\n    return send({', '.join(arguments)})\n")
    blocks += [f"# TODO(manual): <{feature}> has no counterpart in a client.\n" for feature in item["unsupported"]]
    calls = "".join(f"    print({submission['name']}(sys.argv[1]))\n" for submission in submissions)
    blocks.append('if __name__ == "__main__":\n' + (calls or "    pass\n"))
    return "\n\n".join(blocks)


if __name__ == "__main__":
    print(f"```python\n{convert(sys.stdin.buffer.read().decode())}```")
