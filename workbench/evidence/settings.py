"""The `evidence:` section of workbench.yml, read by itself so that a fault in a gate does not stop an audit."""

from workbench.config.model import EvidenceOptions
from workbench.evidence.claims.tools import Tools
from workbench.sources.decoding import decode
from workbench.sources.options import OptionReader, read_mapping


def tools_of(options: EvidenceOptions) -> Tools:
    return Tools({kind: list(known) for kind, known in vars(options.commands).items() if known}, list(options.wrappers))


def tools_in_file(path: str, data: bytes) -> Tools:
    section, reader = read_mapping(decode(path, data)).get("evidence"), OptionReader()
    options = reader.read(EvidenceOptions, section) if section else EvidenceOptions()
    reader.finish()
    return tools_of(options)
