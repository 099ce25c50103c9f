"""Every flag of the hosting commands can be an environment variable. A new flag is tried unasked."""

import pytest
import typer

from bowers.hosts.cli.main import HOSTING, app, main
from bowers.hosts.server import run

pytestmark = pytest.mark.quick

COMMANDS = typer.main.get_command(app).commands
FLAGS = [
    pytest.param(command, option, id=f"{command.name} {option.opts[0]}")
    for command in (COMMANDS[function.__name__.replace("_", "-")] for function in HOSTING)
    for option in command.params
    if option.param_type_name == "option"
]


def parsed(command, *flags):
    required = ["x" for each in command.params if each.param_type_name == "argument"]
    return command.make_context(command.name, [*required, *flags]).params


def accepted(command, flag):
    """Values that the flag takes and that are not its default. A new kind of flag may need one added."""
    for value in ("7", "8", "json", "debug", "error"):
        try:
            if parsed(command, flag, value) != parsed(command):
                yield value
        except typer.BadParameter:
            continue


@pytest.mark.parametrize(("command", "option"), FLAGS)
def test_a_variable_does_what_its_flag_does(command, option, monkeypatch):
    flag = option.opts[0]
    variable = "BOWERS" + flag[1:].upper().replace("-", "_")
    if not option.is_flag:
        value = next(accepted(command, flag))
        flags = [flag, value]
    else:
        value, flags = ("0", option.secondary_opts) if option.default else ("1", [flag])
    usual, wanted = parsed(command), parsed(command, *flags)
    assert wanted != usual
    monkeypatch.setenv(variable, value)
    assert parsed(command) == wanted
    monkeypatch.setenv(variable, "")
    assert parsed(command) == usual
    assert variable in command.get_help(command.make_context(command.name, [], resilient_parsing=True))


@pytest.mark.parametrize(("arguments", "port"), [([], 7), (["serve"], 7), (["--port", "8"], 8)])
def test_bowers_alone_reads_them_and_a_flag_wins(arguments, port, monkeypatch):
    served = []
    monkeypatch.setattr(run, "serve", lambda folder, host, port, *_, **__: served.append(port))
    monkeypatch.setenv("BOWERS_PORT", "7")
    assert (main(arguments), served) == (0, [port])


def test_a_bad_value_is_refused_with_the_name_of_its_variable(monkeypatch, capsys):
    monkeypatch.setenv("BOWERS_PORT", "many")
    assert main(["serve"]) == 2
    assert "BOWERS_PORT" in capsys.readouterr().err
