"""This module defines the operator's settings, and reads them from the environment and `.env`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import (
    AliasGenerator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict
from yarl import URL

from bot.db.guild_ids import shard_of
from bot.env_file import read_env_file

_PAGE = r"^https?://[^\s/{}][^\s{}]*$"
_API, _GATEWAY = (rf"^{scheme}s?://[^\s/#$;][^\s#$;]*$" for scheme in ("http", "ws"))
_QUOTES = "\"'“”‘’"
_PATHS = ("database", "backup_folder")
_LONGEST_FILE_NAME = 200
"""The database's file name may be this long. Systems allow 255 bytes, and locks and backups add to it."""
_NO_PLAIN_PATH = re.compile(
    r"""
      \$[\w{(] | %\w+%                             # a variable that nothing has filled in
    | ^:?[\w+]{2,}:                                # sqlite:///, file: or :memory:
    | (^|\s)\# | \#[^#/\\]*$ | ; | \s//            # a comment
    | \.(db|sqlite3?)([^\w./\\-]|\.$)              # other words after the file's name
    | ["`“”<>|*\x00-\x1f\u200b] | ^['‘=] | ['’]$   # stray marks
    | [/\\]$                                       # a folder
    """,
    re.VERBOSE | re.IGNORECASE,
)
"""This matches values that are not plain file paths.

The system would take them literally, and the bot would start on a new, empty database.
"""


def _variable(field: str) -> str:
    return ("DISCORD_" if field in ("token", "api_url", "gateway_url") else "PRESIDENT_") + field.upper()


class Settings(BaseSettings):
    """These are the operator's settings, which `read_settings` fills in.

    Each field's description completes the sentence "NAME takes ...".
    """

    model_config = SettingsConfigDict(
        alias_generator=AliasGenerator(validation_alias=_variable),
        validate_by_name=True,
        loc_by_alias=False,
        enable_decoding=False,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
        allow_inf_nan=False,
    )

    token: SecretStr | None = Field(default=None, description="the token from the application's Bot page")
    api_url: str | None = Field(default=None, pattern=_API, description="an http:// or https:// address")
    gateway_url: str | None = Field(default=None, pattern=_GATEWAY, description="a ws:// or wss:// address")
    database: Path = Field(
        default=Path("president.db"),
        description="the plain path of a file, such as ~/president.db, with no address, comment or unfilled "
        f"variable in it, and a name of at most {_LONGEST_FILE_NAME} bytes",
    )
    backups: bool = Field(default=True, description="true or false")
    backup_folder: Path | None = Field(
        default=None,
        description="the plain path of a folder, such as ~/backups, with no address, comment or unfilled "
        f"variable in it, and a name of at most {_LONGEST_FILE_NAME} bytes",
    )
    computer_delay: float = Field(default=1.2, ge=0, le=60, description="seconds from 0 to 60, such as 1.2")
    global_limit: float = Field(
        default=50, ge=1, le=10**9, description="a number of requests a second, from 1 to 1,000,000,000"
    )
    tables_per_server: int = Field(
        default=100, ge=1, le=10**9, description="a whole number from 1 to 1,000,000,000"
    )
    workers: int = Field(
        default=max(1, min((os.cpu_count() or 1) - 1, 4)),
        ge=0,
        le=61,
        description="a whole number from 0 to 61",
    )
    drinking_words: bool = Field(default=True, description="true or false")
    privacy_url: str | None = Field(
        default=None,
        pattern=_PAGE,
        max_length=1000,
        description="an http:// or https:// address of at most 1,000 characters",
    )
    shard_count: int | None = Field(default=None, ge=1, le=4096, description="a whole number from 1 to 4,096")
    shard_ids: tuple[int, ...] = Field(
        default=(), description="numbers such as 0,1, each below PRESIDENT_SHARD_COUNT, which must be set"
    )
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = Field(
        default="INFO", description="DEBUG, INFO, WARNING or ERROR"
    )
    metrics_port: int | None = Field(default=None, ge=1, le=65535, description="a port from 1 to 65535")
    metrics_host: str = Field(
        default="127.0.0.1",
        pattern=r"^[\w.:%-]+$",
        description="an address to listen on, such as 0.0.0.0, with at most 63 characters between dots",
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Take values only from the arguments, so that a program's bot never picks up a stray token."""
        return (init_settings,)

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        token = re.sub(r"(?i)^bot\s+", "", value).strip("\"'<>\u200b")
        if not re.fullmatch(r"[\w.+/=-]+", token, re.ASCII):
            raise ValueError("holds more than a token")
        return token

    @field_validator("api_url", "gateway_url", "privacy_url")
    @classmethod
    def _has_host(cls, address: str | None) -> str | None:
        if address and not (URL(address).host or "").encode("idna"):
            raise ValueError("has no host")
        return address

    @field_validator("metrics_host")
    @classmethod
    def _can_be_looked_up(cls, host: str) -> str:
        # This raises `ValueError` if a part of the name is empty or too long, as a lookup would.
        host.encode("idna")
        return host

    @field_validator(*_PATHS, mode="before")
    @classmethod
    def _plain_path(cls, value: object, info: ValidationInfo) -> object:
        slashes = "/\\" if info.field_name == "backup_folder" else ""  # Only a folder may end in one.
        if isinstance(value, str) and _NO_PLAIN_PATH.search(value.rstrip(slashes)):
            raise ValueError("is no plain path")
        return value

    @field_validator(*_PATHS)
    @classmethod
    def _from_home(cls, path: Path | None) -> Path | None:
        if path is None:
            return None
        os.fsencode(path)  # This raises an error if the system's locale cannot spell the path.
        if len(os.fsencode(path.name)) > _LONGEST_FILE_NAME:
            raise ValueError("has too long a name")
        try:
            return path.expanduser()
        except RuntimeError:
            raise ValueError("is in the home of an unknown user") from None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("shard_ids")
    @classmethod
    def _within_count(cls, ids: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        if not all(0 <= shard < (info.data.get("shard_count") or 0) for shard in ids):
            raise ValueError("is not within the count")
        return tuple(sorted(set(ids)))

    @property
    def shards(self) -> tuple[tuple[int, ...], int]:
        """Return this process's shard ids and the shard count. If none are set, it is shard 0 of 1."""
        count = self.shard_count or 1
        return self.shard_ids or tuple(range(count)), count

    def serves(self, guild_id: int) -> bool:
        ids, count = self.shards
        return shard_of(guild_id, count) in ids


VARIABLES = {field: _variable(field) for field in Settings.model_fields}


class BadSettings(Exception):
    """This is raised with one line for each bad setting.

    It never quotes a value, which could be the token.
    """


@dataclass(frozen=True)
class Reading:
    """This is the result of reading the settings, with any problems that were found."""

    usable: Settings
    """These are the settings that were read, with the default in place of each bad value."""
    problems: list[str]
    unsure: set[str]
    """These fields may not have the values that were meant. If a line was unreadable, that is all of them."""
    names: list[str]
    """These are the names of all variables that have a value, whether or not they are settings."""
    names_in_file: list[str]

    def settings(self) -> Settings:
        if self.problems:
            raise BadSettings("\n".join(self.problems))
        return self.usable


def read_settings() -> Reading:
    """Read the settings from the environment and from `.env` in the working folder. The environment wins."""
    in_file, problems = read_env_file()
    source = EnvSettingsSource(Settings)
    source.env_vars = _tidied(in_file) | _tidied(source.env_vars)
    found = source()
    given = {field: found[name] for field, name in VARIABLES.items() if name in found}
    bad: dict[str, str] = {}
    try:
        usable = Settings(**given)
    except ValidationError as error:
        for problem in error.errors():
            field = str(problem["loc"][0])
            cause = f"takes {Settings.model_fields[field].description}"
            if field in _PATHS and isinstance(problem.get("ctx", {}).get("error"), UnicodeEncodeError):
                cause = "has letters that this system's locale lacks. Start the bot with PYTHONUTF8=1"
            bad[field] = f"Bad setting: {VARIABLES[field]} {cause}."
        usable = Settings(**{field: value for field, value in given.items() if field not in bad})
    names, unsure = [name.upper() for name in source.env_vars], set(VARIABLES if problems else bad)
    return Reading(usable, [*problems, *bad.values()], unsure, names, [name.upper() for name in in_file])


def _tidied(variables: Mapping[str, str | None]) -> dict[str, str]:
    """Strip the quotes and spaces that `docker run --env-file` and cmd's `set` leave around a value."""
    tidied = {}
    for name, written in variables.items():
        value = (written or "").strip()
        if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
            value = value[1:-1].strip()
        if value:
            tidied[name.strip().lower()] = value
    return tidied
