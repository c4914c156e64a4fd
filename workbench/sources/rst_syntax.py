"""The parts of reStructuredText that its readers find for themselves."""

import re

ODD_BREAKS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]+\| +)?(\w+(?:[-.+:]\w+)*) ?::(?: +|$)")
OPTION = re.compile(r":([\w -]+):(?: +|$)")
CODE_BODY = re.compile(
    r"code(?:-block|-tab|-cell)?|sourcecode|math|doctest|test(?:code|output|setup|cleanup)|ipython|jupyter-execute"
    r"|graphviz|(?:di)?graph|mermaid|uml|productionlist|raw|terminal|prompt|autosummary|index|plot"
)
