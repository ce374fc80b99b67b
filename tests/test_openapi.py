"""The check of requests would notice a bad one."""

import pytest

from tests.openapi import Description

BODY = {
    "type": "object",
    "properties": {"content": {"maxLength": 5}, "id": {"$ref": "#/components/schemas/SnowflakeType"}},
}
SCHEMAS = {"SnowflakeType": {"type": "string"}, "ApplicationFormPartial": {"properties": {"description": {}}}}
POST = {"requestBody": {"content": {"application/json": {"schema": BODY}}}, "parameters": [{"name": "wait"}]}


@pytest.mark.parametrize(
    ("method", "query", "body", "fault"),
    [
        ("POST", {"wait": "1"}, {"content": "hello", "id": 7}, None),
        ("POST", {}, {"content": "too long"}, "['content']"),
        ("POST", {}, {"id": True}, "['id']"),
        ("POST", {"soon": "1"}, {}, "no such parameter"),
        ("PUT", {}, {}, "no such route"),
    ],
)
def test_a_request_is_held_to_the_description(method, query, body, fault):
    description = Description(
        {
            "components": {"schemas": SCHEMAS},
            "paths": {"/channels/{channel_id}/messages": {"post": POST}},
        }
    )
    found = description.fault(method, "/channels/1/messages", query, body)
    assert fault in found if fault else found is None
