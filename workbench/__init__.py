"""A terminal review workbench: a green result is only as good as what was really checked.

The names in `__all__` are the Python API; see `docs/extending.md`.
"""

__version__ = "0.1.0"
__all__ = ["ConfigError", "Report", "Result", "Verdict", "WorkbenchError", "check"]

# A hook process loads this file and has no time for any import, not even that of typing.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from workbench.api import check
    from workbench.model import ConfigError, Report, Result, Verdict, WorkbenchError
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from workbench import api, model

        return getattr(api if name == "check" else model, name)
