from support import FOLDERS


def test_a_wheel_has_every_file_and_runs_outside_the_checkout(wheel):
    files = (path for folder in FOLDERS for path in (wheel.source / folder).rglob("*") if path.is_file())
    names = {f"loregraph/{path.relative_to(wheel.source).as_posix()}" for path in files}
    assert names <= wheel.files
    assert wheel.python("-c", "import loregraph.api as a; print(a.__file__)").startswith(str(wheel.folder))


def test_the_demo_answers_captions_every_node_and_leaves_nothing(wheel, demo):
    shown = wheel.shown or wheel.python("-m", "loregraph.cli", "demo", "--no-serve")
    assert "The True Story of Ah Q" in shown and "Try next" in shown and "No results" not in shown
    uncaptioned = "MATCH (n) WHERE coalesce(n.name, '') + coalesce(n.title, '') = '' RETURN n.id LIMIT 5"
    assert demo.cypher(uncaptioned).rows == []
    wheel.python("-m", "loregraph.cli", "demo", "--remove")
    assert demo.cypher("MATCH (n) WHERE NOT (n:Store OR n:Lock) RETURN n.id LIMIT 5").rows == []
