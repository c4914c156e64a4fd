"""The tabs. Each name in `TABS` is a module here with a class `<Name>Tab`."""

TABS = ("gates", "missing", "coverage", "tokens", "changes", "evidence", "loop")
