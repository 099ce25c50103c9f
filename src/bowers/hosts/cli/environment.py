"""Commands whose every flag can be an environment variable: `--max-tables` is BOWERS_MAX_TABLES."""

from typing import Any

from typer.core import TyperCommand, TyperOption


class EnvironmentCommand(TyperCommand):
    """Typer's `auto_envvar_prefix` would go by the name of the function's parameter, and not the flag's."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for option in self.params:
            if isinstance(option, TyperOption):
                flag = max(option.opts, key=len)
                option.envvar = "BOWERS_" + flag.lstrip("-").replace("-", "_").upper()
