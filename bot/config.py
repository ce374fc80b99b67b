"""Settings, from the environment or a `.env` file."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PRESIDENT_",
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        populate_by_name=True,
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    api_url: str | None = Field(default=None, validation_alias="DISCORD_API_URL")
    gateway_url: str | None = Field(default=None, validation_alias="DISCORD_GATEWAY_URL")
    database: Path = Path("president.db")
    computer_delay: float = Field(default=1.2, ge=0, le=60)
    global_limit: float = Field(default=50, ge=1)
    tables_per_server: int = Field(default=100, ge=1)
    workers: int = Field(default=max(1, min((os.cpu_count() or 1) - 1, 4)), ge=0, le=61)
    drinking_words: bool = True
    privacy_url: str | None = None
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[tuple[int, ...], NoDecode] = ()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("shard_ids")
    @classmethod
    def _within_count(cls, ids: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        if not all(0 <= shard < (info.data.get("shard_count") or 0) for shard in ids):
            raise ValueError("needs PRESIDENT_SHARD_COUNT, and each id must be below it")
        return tuple(sorted(set(ids)))

    @property
    def shards(self) -> tuple[tuple[int, ...], int]:
        """This process's shards and the count. Left to Discord, that is all of them: 0 of 1."""
        count = self.shard_count or 1
        return self.shard_ids or tuple(range(count)), count

    def serves(self, guild_id: int) -> bool:
        ids, count = self.shards
        return (guild_id >> 22) % count in ids
