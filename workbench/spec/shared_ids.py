"""Where ids begin again, a bare `TC-01` in another file may mean any of the cases that were typed so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from workbench.model import Finding, Location
from workbench.model.message import Message
from workbench.model.wording import listed, quoted
from workbench.sources.cases.model import Case


def unclear_mentions(mentions: Iterable[tuple[Case, Location]]) -> Iterator[Finding]:
    """The first of each file. A file that also names a `TC-01 (Profile)` tells them apart."""
    by_file = defaultdict(list)
    for case, location in mentions:
        by_file[location.path].append((case, location))
    for named in by_file.values():
        shared = [(case, location) for case, location in named if case.namesakes]
        later = {name for case, _ in shared for name in case.namesakes}
        if shared and later.isdisjoint(case.id for case, _ in named):
            case, location = shared[0]
            message = Message(
                "{case} may also mean {others}, as the ids in {path} begin again. Give the cases different ids.",
                case=quoted(case.id),
                others=listed(map(quoted, case.namesakes), last="or"),
                path=case.location.path,
            )
            yield Finding(location, message)
