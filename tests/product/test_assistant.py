"""`loregraph mcp`, through the SDK's own client."""

import asyncio
import json
import os

import pytest
from mcp import Client, StdioServerParameters

from loregraph.web.assistant import ANSWER_LENGTH, create_server
from support import COMMAND, store_option

CALLS = {
    "schema": ({}, "SET_IN"),
    "search": ({"text": "whale"}, "demo-books/moby-dick"),
    "passages": ({"text": "stolen water"}, "Chapter"),
    "concordance": ({"phrase": "ledger"}, "demo-story/"),
    "near": ({"kind": "place", "name": "Paris"}, "geonames:"),
    "query": ({"name": "similar-books", "parameters": {"title": "Kim", "k": 2}}, "demo-books/"),
    "cypher": ({"query": "RETURN size($v) AS size", "embed": {"v": "a whale"}}, "384"),
    "books_similar": ({"like": ["Oliver Twist"], "place": "China"}, "demo-books/"),
    "books_setting": ({"title": "Oliver Twist"}, "London"),
    "books_genres": ({"title": "Oliver Twist"}, "given"),
    "books_characters": ({"work": "The Lock-Keeper's Ledger"}, "Edith"),
    "plays_network": ({"play": "The Tide Table"}, "density"),
    "plays_lovers": ({"play": "The Tide Table", "character": "Nora"}, "speech:demo-plays/"),
    "drugs_check": ({"names": ["warfarin", "aspirin"]}, "reported"),
    "concepts_senses": ({"text": "A cat chases a mouse"}, "cat.n.01"),
    "concepts_expand": ({"text": "A cat chases a mouse"}, "because"),
    "concepts_label": ({"words": ["violin", "piano"]}, "instrument"),
    "concepts_tag": ({"text": "Wolves return to the Alps"}, "wolf"),
    "style_models": ({}, "demo-registers"),
    "style_predict": ({"model": "demo-registers", "text": "Stir in the flour."}, "label"),
}


def talk(server, conversation):
    async def run():
        async with Client(server) as client:
            return await conversation(client)

    return asyncio.run(run())


def call(demo, name, arguments):
    result = talk(create_server(demo), lambda client: client.call_tool(name, arguments))
    return result.is_error, result.content[0].text


@pytest.mark.parametrize("name", CALLS)
def test_each_tool_answers(demo, name):
    arguments, expected = CALLS[name]
    failed, text = call(demo, name, arguments)
    assert not failed and expected in text and len(text) <= ANSWER_LENGTH and json.loads(text)


def test_it_only_reads_and_says_what_went_wrong(demo):
    failed, text = call(demo, "cypher", {"query": "MATCH (b:Book) DETACH DELETE b"})
    assert failed and "not a plain read" in text
    failed, text = call(demo, "style_verify", {"text": "Stir in the flour.", "corpus": "nothing"})
    assert failed and "nothing" in text
    failed, text = call(demo, "drugs_extract", {"text": "Aspirin increases the effect of warfarin."})
    assert failed and "drugs train" in text


def test_a_large_answer_is_cut_and_says_so(demo):
    _, text = call(demo, "cypher", {"query": "MATCH (n:Work|Passage) RETURN n"})
    answer = json.loads(text)
    assert len(text) <= ANSWER_LENGTH and answer["more"] and all(row["n"]["id"] for row in answer["results"])


def test_the_command_serves_on_stdio(demo):
    async def conversation(client):
        return (await client.list_tools()).tools, await client.call_tool("schema", {})

    arguments = [*COMMAND[1:], "mcp", *store_option(demo)]
    tools, schema = talk(
        StdioServerParameters(command=COMMAND[0], args=arguments, env={**os.environ}), conversation
    )
    assert {tool.name for tool in tools} == {*CALLS, "style_verify", "drugs_extract"}
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
    assert json.loads(schema.content[0].text)["labels"]["Novel"]["count"] == 1
