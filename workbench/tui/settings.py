"""A person's own settings, which live outside any project and cannot affect a verdict."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

from platformdirs import user_config_path

from workbench.files import kind_of
from workbench.files.disk import read_regular_file
from workbench.model import Blocked, ConfigError
from workbench.model.message import Message
from workbench.sources.decoding import decode
from workbench.sources.options import read_options

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class UserSettings:
    version: Literal[1] = 1
    theme: str | None = None
    language: Literal["en", "ko"] | None = None
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)


def user_folder() -> Path:
    return user_config_path("workbench")


def read_user_file(cls: type[T], path: Path, errors: list[str]) -> T | None:
    try:
        return read_options(cls, decode(str(path), read_regular_file(path, str(path))))
    except Blocked as error:
        errors.append(Message("{path}: {detail}", path=path, detail=error.detail))
    except ConfigError as error:
        errors.append(str(error))
    return None


def load_settings(errors: list[str]) -> UserSettings:
    path = user_folder() / "settings.yml"
    return (read_user_file(UserSettings, path, errors) if kind_of(path) else None) or UserSettings()
