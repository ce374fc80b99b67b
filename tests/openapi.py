"""Checks each request that a test sends against Discord's OpenAPI description, if CHECK_OPENAPI names one."""

import json
import re
from collections import defaultdict
from pathlib import Path

import jsonschema_rs
import orjson
import pytest
from simcord.http import router

from tests.standin import StandIn

_COUNT = "requests checked"


class Description:
    def __init__(self, described):
        self._components = described["components"]
        # discord.py sends some ids as numbers, which Discord takes although it says strings.
        self._components["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
        # Discord's documentation gives an application's description as a string, and its libraries send one.
        form = self._components["schemas"]["ApplicationFormPartial"]["properties"]
        form["description"] = {"anyOf": [form["description"], {"type": "string", "maxLength": 400}]}
        # A path with more fixed words wins, as `messages/@original` does over `messages/{message_id}`.
        paths = sorted(described["paths"].items(), key=lambda item: item[0].count("{"))
        self._routes = defaultdict(list)
        for path, item in paths:
            pattern = re.compile(re.sub(r"\{\w+\}", "[^/]+", path))
            for method, operation in item.items():
                self._routes[method.upper(), path.count("/")].append((pattern, path, operation))
        self._validators = {}

    def fault(self, method, path, query, body):
        """What is wrong with a request, if anything is."""
        for pattern, name, operation in self._routes[method, path.count("/")]:
            if pattern.fullmatch(path):
                fault = self._fault_in(f"{method} {name}", operation, query, body)
                return fault and f"{method} {name}: {fault}"
        return f"{method} {path}: no such route"

    def _fault_in(self, route, operation, query, body):
        if unknown := set(query) - {parameter["name"] for parameter in operation.get("parameters", [])}:
            return f"no such parameter: {sorted(unknown)}"
        if "requestBody" not in operation:
            return "it takes no body" if body else None
        if route not in self._validators:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            self._validators[route] = jsonschema_rs.Draft202012Validator(
                {**schema, "components": self._components}
            )
        if self._validators[route].is_valid(body):
            return None
        error = next(self._validators[route].iter_errors(body))
        return f"at {error.instance_path}: {error.message[:2000]}"


class RequestCheck:
    """A pytest plugin that watches SimCord and the stand-in, and fails the test that sent a bad request."""

    def __init__(self, path):
        self._description = Description(json.loads(Path(path).read_text(encoding="utf-8")))
        self._checked = 0

    @pytest.fixture(autouse=True)
    def check_requests(self, request):
        faults, dispatch, route = [], router.dispatch, StandIn._route

        def check(method, path, query, body):
            # As it goes over the wire, where a tuple is a list.
            faults.append(
                self._description.fault(method, path, query or {}, orjson.loads(orjson.dumps(body)))
            )

        def to_simcord(backend, method, path, **given):
            check(method, path, given.get("params"), given.get("json"))
            return dispatch(backend, method, path, **given)

        def to_standin(standin, sent, path, body, injected):
            check(sent.method, "/" + "/".join(path), sent.query, body)
            return route(standin, sent, path, body, injected)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(router, "dispatch", to_simcord)
            patch.setattr(StandIn, "_route", to_standin)
            yield
        request.node.user_properties.append((_COUNT, len(faults)))
        if found := list(dict.fromkeys(filter(None, faults))):
            pytest.fail("Discord's API description refuses:\n" + "\n".join(found[:5]), pytrace=False)

    def pytest_runtest_logreport(self, report):
        if report.when == "teardown":
            self._checked += dict(report.user_properties).get(_COUNT, 0)

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.write_line(f"{self._checked:,} requests checked against Discord's API description")
