"""This module declares the ids of the self-test's buttons."""

from cogs.core.shared_ids import CustomId


@CustomId
def begin_self_test() -> None: ...


@CustomId
def self_test_press() -> None: ...


@CustomId
def self_test_form() -> None: ...


@CustomId
def finish_self_test() -> None: ...


@CustomId
def self_test_report() -> None: ...


@CustomId
def save_self_test() -> None: ...
