"""What the manual names exists, even in examples that are not run, and it names every option."""

import ast
import importlib
import re
import runpy
import sys
from configparser import ConfigParser
from itertools import groupby, takewhile

import pytest
import srsly
import typer
from spacy.util import load_config

from ro_tts_engine.cli.main import app as ro_tts
from spacy_ro_components.cli.main import app as ro_nlp

from .pages import MANUAL, ROOT, SHELLS, blocks, commands, inline, parse, words

PAGES = [*MANUAL, ROOT / "MODEL_CARD.md", ROOT / "CHANGELOG.md", ROOT / "corpus/README.md"]
PROGRAMS = {"ro-nlp": typer.main.get_command(ro_nlp), "ro-tts": typer.main.get_command(ro_tts)}
SOURCE_FOLDERS = ("benchmarks", "configs", "docs", "ro_tts_engine", "spacy_ro_components", "tests")
NEEDS = (None, "ci", "cluster", "corpus", "download", "loudspeaker", "microphone", "training")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    """As GitHub makes them from headings."""
    tokens = parse(page)
    headings = [tokens[n + 1] for n, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", each.content.lower()).replace(" ", "-") for each in headings}


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    links = [token.attrs["href"] for token in inline(page, "link_open")]
    for link in links + [token.attrs["src"] for token in inline(page, "image")]:
        if "://" not in link:
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


@each_page
def test_paths_in_the_repository_exist(page):
    for code in inline(page, "code_inline"):
        for path in re.findall(rf"(?<![\w/])(?:{'|'.join(SOURCE_FOLDERS)})/[\w./]*", code.content):
            assert "NAME" in path or (ROOT / path).exists(), path


def test_the_readme_links_to_every_page():
    linked = {ROOT / token.attrs["href"] for token in inline(MANUAL[0], "link_open")}
    assert set(MANUAL[1:]) <= linked


def test_ci_runs_the_test_command_of_the_readme():
    (block,) = (block for block in blocks(MANUAL[0]) if block.needs == "ci")
    assert block.text in (ROOT / ".ci/run").read_text(encoding="utf-8").replace(" --quiet", "")


def options_of(command):
    names = (name for each in command.params for name in (*each.opts, *each.secondary_opts))
    return {name for name in names if name.startswith("-")}


def options_in(arguments):
    return {each.partition("=")[0] for each in arguments if re.match(r"--?[a-z]", each)}


def check_ours(program, *arguments):
    command, rest = PROGRAMS[program], list(arguments)
    while rest and not options_in(rest[:1]) and hasattr(command, "commands"):
        name = rest.pop(0)
        # `ro-tts evaluate` with no command scores.
        command = command.commands.get(name) or command.commands["score"]
    if "score" in getattr(command, "commands", ()) and rest:
        command = command.commands["score"]
    assert options_in(rest) <= options_of(command) | {"--help"}


def check_spacy(_, verb, *arguments):
    options = {option.lstrip("-") for option in options_in(arguments)}
    if verb == "train" and "NAME" not in arguments[0]:
        config = load_config(ROOT / arguments[0])
        for option in options - {"o", "output"}:
            section = config
            for key in option.split("."):
                section = section[key]
    elif verb == "project" and arguments[0] == "run" and not arguments[1].isupper():
        project = srsly.read_yaml(ROOT / "projects/project.yml")
        steps = {step["name"] for step in project["commands"]} | set(project["workflows"])
        assert arguments[1] in steps
        assert options - {"force"} <= {f"vars.{name}" for name in project["vars"]}


def check_pip(*arguments):
    setup = ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    for extras in re.findall(r"\[(.+?)\]", " ".join(arguments)):
        assert set(extras.split(",")) <= set(setup["options.extras_require"])


def check_python(arguments, monkeypatch, capsys):
    """A module or a script must name each option in its own --help."""
    is_module = arguments[1] == "-m"
    name, *rest = arguments[2:] if is_module else arguments[1:]
    verbs = list(takewhile(re.compile(r"[a-z]+").fullmatch, rest))
    monkeypatch.syspath_prepend(ROOT if is_module else (ROOT / name).parent)
    monkeypatch.setattr(sys, "argv", [name, *verbs, "--help"])
    with pytest.raises(SystemExit) as leaving:
        if is_module:
            runpy.run_module(name, run_name="__main__")
        else:
            runpy.run_path(str(ROOT / name), run_name="__main__")
    assert not leaving.value.code
    assert options_in(rest) <= set(re.findall(r"--?[\w-]+", capsys.readouterr().out))


def command_lines(page):
    """The words of each simple command, in the page's blocks and in its running text."""
    shell = (block for block in blocks(page) if block.language in SHELLS)
    lines = [command for block in shell for command, _ in commands(block)]
    spans = (code.content for code in inline(page, "code_inline"))
    lines += [span for span in spans if re.match(r"(ro-nlp|ro-tts|spacy|pip|python) \S", span)]
    for line in lines:
        parts = groupby(words(line), lambda word: word in ("|", "&&"))
        yield from (list(part) for is_joint, part in parts if not is_joint)


@each_page
@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
def test_commands_and_their_options_exist(page, monkeypatch, capsys):
    checks = {"ro-nlp": check_ours, "ro-tts": check_ours, "spacy": check_spacy, "pip": check_pip}
    for arguments in command_lines(page):
        try:
            if arguments[0] == "python":
                check_python(arguments, monkeypatch, capsys)
            elif arguments[0] in checks:
                checks[arguments[0]](*arguments)
        except (AssertionError, KeyError) as error:
            error.add_note(f"in: {' '.join(arguments)}")
            raise


@each_page
def test_an_example_that_is_not_run_says_why_and_imports_real_names(page):
    for block in blocks(page):
        assert block.language and block.needs in NEEDS, f"line {block.line}"
        if block.language == "python" and block.needs:
            for node in ast.walk(ast.parse(block.text)):
                if isinstance(node, ast.ImportFrom):
                    module = importlib.import_module(node.module)
                    assert all(hasattr(module, alias.name) for alias in node.names)


def all_commands(path, command):
    yield path, command
    for name, each in getattr(command, "commands", {}).items():
        yield from all_commands((*path, name), each)


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_command_and_option_is_in_the_manual(program):
    """An option counts on a page that names its command, or on the page of all commands."""
    texts = {page.stem: page.read_text(encoding="utf-8") for page in MANUAL}
    missing = []
    for path, command in all_commands((program,), PROGRAMS[program]):
        pages = [text for text in texts.values() if " ".join(path) in text]
        named = set(re.findall(r"--?[\w-]+", " ".join([*pages, texts["commands"]])))
        if not pages:
            missing.append(" ".join(path))
        for each in command.params:
            # Of --quotes and --no-quotes, one only restates the default.
            wanted = each.secondary_opts if each.default is True else each.opts
            missing += [f"{' '.join(path)} {n}" for n in wanted if n[0] == "-" and n not in named]
    assert not missing
