"""One input on its way from declaration to values, with a trace of each step. Only here is one found missing."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import partial

from workbench.config.model import InputOptions, InputSpec
from workbench.config.references import MissingValue, Scope
from workbench.engine.pools import Pools, excluded_for_all
from workbench.engine.workspace import Workspace
from workbench.files.globs import Glob, natural
from workbench.gates.inputs import items_of
from workbench.gates.token_index import Pool, Share
from workbench.model import Blocked, Cause, Finding, Location, Missing, Step
from workbench.model.message import Message, joined
from workbench.model.wording import listed, plural, quoted
from workbench.sources.document import InPlace
from workbench.sources.formats import format_named
from workbench.sources.nodes import Node
from workbench.sources.selection import Part, Selection
from workbench.sources.selector import Condition, Selector
from workbench.sources.splitting import split_at


class Resolution:
    def __init__(
        self, spec: InputSpec, workspace: Workspace, pools: Pools, named: Callable[[str], Selection], any_suffix: bool
    ) -> None:
        """`named` resolves another input, which this one may be taken `from`."""
        self.spec = spec
        self.workspace = workspace
        self.pools = pools
        self.named = named
        self.any_suffix = any_suffix
        declared = spec.options.node.location
        self.trace = [Step(True, Message("declared"), f"{declared.path}:{declared.line}")]
        self.parts: Sequence[Part] = ()
        self.missing: list[Missing] = []
        self.skipped: Counter[str] = Counter()
        self.near_misses: list[Finding] = []
        self.excluded_folders: set[str] = set()
        self.shape = ""
        self.share: tuple[Pool, frozenset[Part]] | None = None

    def run(self, scope: Scope) -> Selection:
        try:
            self.resolve(self.spec.options.complete(scope))
        except MissingValue as error:
            self.trace.append(Step(True, Message("needs"), f"${{{error.reference}}}"))
            self.add_missing(error)
            self.parts = ()
        except Blocked as error:
            self.add_missing(error)
            self.parts = ()
        make: Callable[..., Selection] = Selection
        if self.share and self.parts:
            pool, left_out = self.share
            make = partial(Share, pool=pool, left_out=left_out)
        return make(
            self.spec.name,
            self.parts,
            tuple(self.missing),
            tuple(self.trace),
            Counter({reason: count for reason, count in self.skipped.items() if count}),
            tuple(self.near_misses),
            self.workspace.fingerprint,
            read_record=self.workspace.record,
        )

    def add_missing(self, error: Blocked, *steps: Step) -> None:
        self.missing.append(replace(error.missing(self.spec.name, (*self.trace, *steps)), expected=self.shape))

    def unusable_file(self, error: Blocked, path: str) -> None:
        missing = error.missing(self.spec.name, (*self.trace, Step(True, Message("file found"), path)))
        self.missing.append(replace(missing, expected=self.shape, in_reading=True))

    def resolve(self, options: InputOptions) -> None:
        self.shape = _shape(options)
        if options.from_:
            self.inherit(self.named(options.from_))
        elif options.values:
            self.parts = [Part(InPlace(self.spec.options.node.root, format_named("yaml")), (options.values,))]
        elif not self.any_suffix and self.pools.is_pooled(self.spec):
            self.take_share(options)
            return
        else:
            self.read(options)
        if options.select:
            self.select(options.select)
        if separator := options.split:
            self.each(lambda part: [piece for node in part.nodes for piece in split_at(node, separator)], itemised=True)
        if options.schema:
            self.each(lambda part: self.validate(part, options))
        if options.where and self.parts:
            self.keep_where(options.where)
        if not self.missing:
            self.require_enough(options.at_least or 0)

    def inherit(self, parent: Selection) -> None:
        self.parts, self.missing = parent.parts, list(parent.missing)
        self.skipped.update(parent.skipped)
        self.near_misses += parent.near_misses
        self.trace += [Step(True, Message("taken from"), parent.name), *parent.trace[1:]]

    def read(self, options: InputOptions) -> None:
        found = {path: glob for glob in options.files for path in self.files(glob)}
        paths = [path for path in sorted(found, key=natural) if not any(g.matches(path) for g in options.exclude)]
        self.account(options, found, len(paths), len(found) - len(paths))
        parts = []
        for path in paths:
            try:
                document = self.workspace.document(
                    path, options.format, options.encoding, options.columns, any_suffix=self.any_suffix
                )
                document = document.with_markup(tuple(map(str, options.markup)))
                if document.is_empty and found[path].literal and not document.format.imports(document.source):
                    raise Blocked(Cause.EMPTY, Message("the file is empty"), document.location)
            except Blocked as error:
                self.unusable_file(error, path)
            else:
                parts.append(Part(document))
        self.parts = parts
        self.trace_reading()

    def take_share(self, options: InputOptions) -> None:
        """Take the input from a pool, at a cost that does not grow with the number of files."""
        for glob in options.files:
            self.files(glob)
        pooled = self.pools.read(self.spec, options)
        own = {path for glob in options.exclude for path in pooled.listed.matching(glob)}
        self.account(options, pooled.positions, len(pooled.listed.paths) - len(own), pooled.listed.excluded + len(own))
        self.near_misses = [near for near in self.near_misses if near.location.path not in pooled.errors]
        for path, error in pooled.errors.items():
            if path not in own:
                self.unusable_file(error, path)
        parts, left_out = pooled.without(own)
        self.parts, self.share = parts, (pooled.pool, left_out)
        self.trace_reading()
        if not self.missing:
            self.require_enough(0, empty=len(pooled.empty - left_out))

    def account(self, options: InputOptions, found: Container[str], kept: int, excluded: int) -> None:
        self.skipped[Message("excluded files")] += excluded
        self.skipped[Message("excluded folders")] += len(self.excluded_folders)
        self.near_misses = [
            near
            for near in self.near_misses
            if near.location.path not in found and not any(g.matches(near.location.path) for g in options.exclude)
        ]
        if excluded and not kept:
            raise Blocked(
                Cause.NO_FILE, Message("exclude leaves none of the {files} that match", files=plural(excluded, "file"))
            )

    def trace_reading(self) -> None:
        if self.parts:
            names = [part.document.path for part in self.parts[:3]]
            more = [Message("{count} more", count=len(self.parts) - 3)] if len(self.parts) > 3 else []
            self.trace.append(Step(True, Message("file read"), listed((*names, *more))))

    def files(self, glob: Glob) -> tuple[str, ...]:
        matches = self.workspace.matches(glob, excluded_for_all(self.spec))
        self.excluded_folders.update(matches.excluded_folders)
        for error in matches.errors:
            self.add_missing(error)
        message = Message("near miss: it is not read, because it does not match {glob}", glob=glob)
        self.near_misses += [Finding(Location(path), message) for path in matches.near]
        if not matches.paths and not matches.errors:
            near = tuple(dict.fromkeys((*matches.near, *matches.similar)))[:5]
            detail = Message("the file does not exist") if glob.literal else Message("no file matches this pattern")
            hint = Message("; nearest is {name}", name=near[0]) if near else ""
            self.add_missing(Blocked(Cause.NO_FILE, detail + hint, Location(glob.literal or glob.text), near))
        return matches.paths

    def each(self, change: Callable[[Part], Iterable[Node]], *, itemised: bool = False) -> None:
        """Replace each file's nodes. A file that is refused counts as missing, and one left with none drops out."""
        kept = []
        for part in self.parts:
            try:
                if nodes := tuple(change(part)):
                    kept.append(Part(part.document, nodes, itemised or part.itemised))
            except Blocked as error:
                self.add_missing(error)
        self.parts = kept

    def select(self, selector: Selector) -> None:
        def pick(part: Part) -> list[Node]:
            part.check_lists(selector)
            # A path says where the values are, so it must lead somewhere from each starting point.
            if not selector.is_search:
                for node in part.selected or ():
                    if not selector.find([node]):
                        raise selector.why_nothing([node], node.location)
                if not part.selected and not part.find(selector):
                    raise selector.why_nothing(part.nodes, part.document.location)
            self.skipped[Message("entries without {selector}", selector=selector)] += selector.dead_ends(part.nodes)
            found = part.find(selector)
            for root in part.document.roots:
                root.check_selected(found)
            return found

        before, missing_before = self.parts, len(self.missing)
        self.each(pick, itemised=not selector.is_singular)
        if before and not self.parts and not self.missing:
            roots = [node for part in before for node in part.nodes]
            error = selector.why_nothing(roots, before[0].document.location)
            if len(before) > 1:
                error.detail += Message(" (in all {count} files)", count=len(before))
            raise error
        self.skipped[Message("files without {selector}", selector=selector)] += (
            len(before) - len(self.parts) - (len(self.missing) - missing_before)
        )
        if self.parts:
            self.trace.append(Step(True, Message("selected"), str(selector)))

    def keep_where(self, where: Condition) -> None:
        before, first = sum(len(part.nodes) for part in self.parts), self.parts[0].document.location
        self.each(lambda part: [node for node in part.nodes if where.holds(node.data)])
        after = sum(len(part.nodes) for part in self.parts)
        self.skipped[Message("values without {where}", where=where)] += before - after
        if not self.parts and not self.missing:
            detail = Message("none of {values} has {where}", values=plural(before, "value"), where=where)
            raise Blocked(Cause.EMPTY, detail, first)

    def validate(self, part: Part, options: InputOptions) -> Iterable[Node]:
        assert options.schema is not None
        for node in part.nodes:
            for violation in options.schema.violations(node):
                raise Blocked(Cause.MALFORMED, violation.message, violation.location)
        return part.nodes

    def require_enough(self, least: int, empty: int | None = None) -> None:
        first = self.parts[0]

        def where() -> Location:
            return first.selected[0].key_location if first.selected else first.document.location

        if all(part.is_empty for part in self.parts):
            if first.selected:
                raise Blocked(Cause.EMPTY, Message("{path} is empty", path=first.selected[0].path), where())
            raise Blocked(Cause.EMPTY, Message("all {files} are empty", files=plural(len(self.parts), "file")), where())
        self.skipped[Message("empty files")] = (
            sum(part.document.is_empty for part in self.parts) if empty is None else empty
        )
        if least > 1:
            count = len({repr(item.data) for part in self.parts for item in items_of(part.nodes, part.itemised)})
            if count < least:
                raise Blocked(
                    Cause.TOO_FEW,
                    Message(
                        "it has {entries}, and needs at least {least}",
                        entries=plural(count, "distinct entry"),
                        least=least,
                    ),
                    where(),
                )


def _shape(options: InputOptions) -> str:
    """What the declaration says about how the input should look."""
    notes = []
    if options.select:
        notes.append(Message("values at {select}", select=options.select))
    if options.split:
        notes.append(Message("one text with entries parted by {separator}", separator=quoted(options.split)))
    if options.columns:
        notes.append(Message('"## NAME" sections of {columns} lines', columns="<TAB>".join(options.columns)))
    if options.schema:
        notes.append(Message("each one {outline}", outline=options.schema.outline))
    if options.at_least and options.at_least > 1:
        notes.append(Message("at least {at_least} entries", at_least=options.at_least))
    return joined(", ", notes)
