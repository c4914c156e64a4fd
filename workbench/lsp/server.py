"""The protocol: diagnostics, quick fixes and hovers for the files that are open."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from workbench import __version__
from workbench.engine.project import Project
from workbench.files.disk import real_path
from workbench.lsp.marks import Mark, replacements
from workbench.lsp.open_project import Checked, OpenProject
from workbench.model import Location
from workbench.model.message import Message, shown
from workbench.sources.decoding import normalised
from workbench.sources.source import Source

_SEVERITIES = {
    "finding": types.DiagnosticSeverity.Error,
    "not checked": types.DiagnosticSeverity.Warning,
    "advice": types.DiagnosticSeverity.Information,
}


class _Shown(NamedTuple):
    mark: Mark
    diagnostic: types.Diagnostic
    typed: str


class Server(LanguageServer):
    def __init__(self, project: Project | None, *, allow_outside: bool, after_run: Callable[[], None]) -> None:
        """Without a project, each file belongs to the nearest configuration above it."""
        super().__init__("workbench", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self._given = project
        self._after_run = after_run
        self._allow_outside = allow_outside
        self._projects: dict[Project, OpenProject] = {}
        self._open: dict[str, tuple[OpenProject, str]] = {}
        """The project and the path of each open file, by its URI."""
        self._shown: dict[str, tuple[Checked, list[_Shown]]] = {}

    def take_text(self, uri: str, text: str) -> None:
        """The project is looked for each time, since a configuration may be written while a file is open."""
        if uri.startswith("file:") and (place := self._place_of(uri)) and place != self._open.get(uri):
            self.close_file(uri)
            self._open[uri] = place
        if uri in self._open:
            project, path = self._open[uri]
            project.put(path, text)

    def _place_of(self, uri: str) -> tuple[OpenProject, str] | None:
        """A link that leads out of every project belongs to the project that holds the link."""
        named = Path(to_fs_path(uri) or "")
        file = real_path(named)
        above = partial(Project.above, allow_outside=self._allow_outside)
        candidates = (above(real_path(folder)) for folder in (file.parent, *named.parents))
        project = self._given or next(filter(None, candidates), None)
        if project is None:
            return None
        if project not in self._projects:
            self._projects[project] = OpenProject(project, partial(self._hand_over, asyncio.get_running_loop()))
        return self._projects[project], Path(os.path.relpath(file, project.root)).as_posix()

    def close_file(self, uri: str) -> None:
        self._shown.pop(uri, None)
        if place := self._open.pop(uri, None):
            project, path = place
            project.put(path, None)
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri=uri, diagnostics=[]))

    def close_projects(self) -> None:
        for project in self._projects.values():
            project.stop()

    def _hand_over(self, loop: asyncio.AbstractEventLoop, project: OpenProject, files: dict[str, Checked]) -> None:
        """From the engine's thread to the server's."""
        loop.call_soon_threadsafe(self._publish, project, files)

    def _publish(self, project: OpenProject, files: dict[str, Checked]) -> None:
        for uri, (own_project, path) in self._open.items():
            checked, document = files.get(path), self.workspace.get_text_document(uri)
            if own_project is not project or checked is None or checked.text != document.source:
                continue  # The editor is ahead, and a report on its text follows.
            if uri in self._shown and self._shown[uri][0] == checked:
                continue
            source = Source(path, normalised(checked.text))
            marks = [self._as_shown(mark, source) for mark in checked.marks]
            self._shown[uri] = checked, marks
            diagnostics = [one.diagnostic for one in marks]
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri=uri, version=document.version, diagnostics=diagnostics)
            )
        self._after_run()

    def _as_shown(self, mark: Mark, source: Source) -> _Shown:
        at = mark.location
        if at == Location(at.path) or at.end_line > len(source.line_starts):  # It is about the file as a whole.
            at = Location(at.path, 1, 1, 1, len(source.line(1)) + 1)
        span = types.Range(
            self._position(source, at.line, at.column), self._position(source, at.end_line, at.end_column)
        )
        diagnostic = types.Diagnostic(
            range=span,
            message=shown(mark.text),
            severity=_SEVERITIES[mark.level],
            code=mark.gate or None,
            source="workbench",
        )
        typed = source.text[source.offset(at.line, at.column) : source.offset(at.end_line, at.end_column)]
        return _Shown(mark, diagnostic, typed)

    def _position(self, source: Source, line: int, column: int) -> types.Position:
        """In UTF-16 code units, unless the editor asked for others."""
        before = source.line(line)[: column - 1]
        return types.Position(line - 1, self.workspace.position_codec.client_num_units(before))

    def _shown_in(self, uri: str, span: types.Range) -> Iterator[_Shown]:
        """Nothing while the editor is ahead: an edit at an old range would change the wrong text."""
        checked, marks = self._shown.get(uri, (None, []))
        if checked and checked.text == self.workspace.get_text_document(uri).source:
            for one in marks:
                if one.diagnostic.range.start <= span.end and span.start <= one.diagnostic.range.end:
                    yield one

    def quick_fixes(self, uri: str, span: types.Range) -> Iterator[types.CodeAction]:
        """Only a finding has any. Nothing clears a BLOCKED but the real input."""
        for mark, diagnostic, typed in self._shown_in(uri, span):
            for use in replacements(mark.finding, typed) if mark.finding else ():
                yield types.CodeAction(
                    title=shown(Message('Use "{use}"', use=use)),
                    kind=types.CodeActionKind.QuickFix,
                    diagnostics=[diagnostic],
                    edit=types.WorkspaceEdit(changes={uri: [types.TextEdit(diagnostic.range, use)]}),
                )

    def hover(self, uri: str, position: types.Position) -> types.Hover | None:
        marks = self._shown_in(uri, types.Range(position, position))
        here = [(diagnostic, mark.finding) for mark, diagnostic, _ in marks if mark.finding]
        if not here:
            return None
        text = "\n\n".join(f"{diagnostic.message}\n{shown(finding.why)}".strip() for diagnostic, finding in here)
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), here[0][0].range)


def serve(project: Project | None, *, allow_outside: bool, after_run: Callable[[], None] = lambda: None) -> None:
    """Talk to an editor on standard input and output, until it says to end.

    `after_run` is called each time the editor has been given the results.
    """
    server = Server(project, allow_outside=allow_outside, after_run=after_run)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        server.take_text(params.text_document.uri, params.text_document.text)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        server.take_text(uri, server.workspace.get_text_document(uri).source)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        server.close_file(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        return list(server.quick_fixes(params.text_document.uri, params.range))

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        return server.hover(params.text_document.uri, params.position)

    protocol_output = sys.stdout.buffer
    try:
        with redirect_stdout(sys.stderr):  # What a plug-in prints must not get into the protocol.
            server.start_io(stdout=protocol_output)
    finally:
        server.close_projects()
