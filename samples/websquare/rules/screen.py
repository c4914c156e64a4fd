"""A screen's XML as its IR."""

import os
import textwrap
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from rules import model
from rules.attributes import label_of, local
from rules.components import BodyReader
from rules.ir import Screen, components_in
from rules.parent import read_parent
from rules.project import ROOT, adapter_settings, has_capture
from rules.samples import sample_parameters, sample_reply
from rules.syntax import defined_name, nodes, owner, parse
from rules.tsx import todo_in

_READ = "dataMap dataList aliasDataMap aliasDataList submission"
_CONTAINERS = "head model dataCollection workflowCollection"
_METADATA = "type buildDate title meta MSA historyInfo layoutInfo publicInfo instance script"


class ScreenError(Exception):
    """A file that cannot be read as a screen."""


def read_screen(file: Path) -> Screen:
    path = PurePosixPath(os.path.relpath(ROOT / file, ROOT))
    if path.parts[0] != "screens" or len(path.parts) < 3 or not (ROOT / "adapters" / path.parts[1]).is_dir():
        raise ScreenError(f"{file} must lie under screens/ADAPTER/, where ADAPTER is a folder of adapters/.")
    document, head, body = _document(path)
    source = "\n\n".join(textwrap.dedent(one.text or "").strip() for one in document.iterfind(".//{*}script"))
    script = parse(source)

    def named(*tags: str) -> list[Element]:
        return [one for one in head.iter() if local(one.tag) in tags]

    collections = [model.read_collection(one) for one in named("dataMap", "dataList")]
    lists = {one["id"] for one in collections if one["kind"] == "dataList"}
    definitions = nodes(script, "assignment_expression", "function_declaration")
    reader = BodyReader(path, source)
    screen = Screen(
        path=str(path),
        adapter=path.parts[1],
        title=head.get("meta_programName") or head.get("meta_screenName") or head.findtext("{*}title") or path.stem,
        collections=collections,
        aliases=[model.read_alias(one, document, script) for one in named("aliasDataMap", "aliasDataList")],
        parent=read_parent(path, script),
        submissions=[model.read_submission(one, script) for one in named("submission")],
        dynamic_submissions=model.dynamic_submissions(script),
        handlers=list(dict.fromkeys(name for one in definitions if (name := defined_name(one)) and not owner(one))),
        body=reader.read(body),
        unconverted=reader.unconverted,
        script=source,
        parameters=sample_parameters(script, lists),
        reply=_merged(sample_reply(script, lists), adapter_settings(path.parts[1])["success"]),
        requests="none",
        todo=[*_unread(head), *(f"the script {one.get('src')} is not converted" for one in _linked_scripts(document))],
        unsupported=[],
    )
    if has_capture(path):
        screen["requests"] = "captured"
    elif any(not one["varies"] for one in (*screen["submissions"], *screen["dynamic_submissions"])):
        screen["requests"] = "derived"
    _drop_missing_data(screen)
    screen["unsupported"] = list(dict.fromkeys(todo_in(screen)))
    return screen


def _document(path: PurePosixPath) -> tuple[Element, Element, Element]:
    try:
        document = ElementTree.parse(ROOT / path).getroot()
    except (OSError, ValueError, LookupError, ElementTree.ParseError) as error:
        raise ScreenError(f"{path} cannot be read as XML in UTF-8 or UTF-16: {error}") from None
    head, body = document.find("{*}head"), document.find("{*}body")
    if head is None or body is None:
        raise ScreenError(f"{path} is not a WebSquare screen: it has no <head> and <body>.")
    return document, head, body


def _linked_scripts(document: Element) -> list[Element]:
    return [one for one in document.iterfind(".//{*}script") if one.get("src")]


def _unread(element: Element) -> list[str]:
    """What the head holds that no rule reads."""
    tag = local(element.tag)
    if tag in _CONTAINERS.split():
        return [why for child in element for why in _unread(child)]
    is_empty_style = tag == "style" and not (element.text or "").strip()
    is_known = tag in _READ.split() or tag in _METADATA.split() or is_empty_style
    return [] if is_known else [f"{label_of(element)} is not in the runtime"]


def _merged(first: dict[str, object], second: dict[str, object]) -> dict[str, object]:
    merged = first | second
    for key, value in first.items():
        if isinstance(value, dict) and isinstance(other := second.get(key), dict):
            merged[key] = _merged(value, other)
    return merged


def _drop_missing_data(screen: Screen) -> None:
    """Marks each use of a collection that the screen does not declare."""
    known = {one["id"] for one in (*screen["collections"], *screen["aliases"])}
    for submission in screen["submissions"]:
        for part in [part for part in submission["target"] if part["id"] not in known]:
            submission["target"].remove(part)
            submission["todo"].append(f"{part['id']}, a target of {submission['id']}, is not declared")
    for component in components_in(screen["body"]):
        props = component["props"]
        if "bind" in props and props["bind"].partition(".")[0] not in known:
            component["todo"].append(f"{props.pop('bind')} is bound, but the screen has no such collection")
        if component["name"] == "GridView" and props.get("dataList") not in known:
            what = f"the grid of {props.get('dataList', 'no list')}"
            component["todo"].append(f"{what} needs a dataList that the screen declares")
            component["name"], component["props"] = "Manual", {"what": what}
        if component["name"] == "TreeView" and "itemset" not in props:
            component["todo"].append("a tree whose nodes come from no dataList is not in the runtime")
            component["name"], component["props"] = "Manual", {"what": "the tree"}
