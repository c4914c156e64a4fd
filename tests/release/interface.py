"""Describes the command line and the Python names of the installed workbench. As a script, prints that as JSON."""

import inspect
import json
import sys
from importlib import import_module

import click

from workbench.cli.main import workbench


def commands(command=workbench, name="workbench"):
    """Each command's flags, and its arguments by position."""
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    parameters = {f"argument {number}": _parameter(one) for number, one in enumerate(arguments, 1)}
    parameters |= {flag: _parameter(one) for one in command.params if one not in arguments for flag in one.opts}
    found = {name: parameters}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for below in command.list_commands(context):
            found |= commands(command.get_command(context, below), f"{name} {below}")
    return found


def _parameter(parameter):
    return {
        "values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs,
        "required": parameter.required,
        "repeats": parameter.multiple,
        "choices": list(getattr(parameter.type, "choices", ())),
    }


def python_names():
    """Each public name, with its parameters if it is a function or a class that has some."""
    found = {}
    for module in map(import_module, ("workbench", "workbench.gates")):
        for name in module.__all__:
            found[f"{module.__name__}.{name}"] = _signature(getattr(module, name))
    return found


def _signature(value):
    if not callable(value) or (isinstance(value, type) and issubclass(value, Exception | str)):
        return []
    return [
        {"name": one.name, "kind": one.kind.name, "required": one.default is one.empty}
        for one in inspect.signature(value).parameters.values()
    ]


if __name__ == "__main__":
    json.dump({"commands": commands(), "python": python_names()}, sys.stdout, indent=1)
    sys.stdout.write("\n")
