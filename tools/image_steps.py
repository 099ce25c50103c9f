"""Run the Dockerfile's steps without a container engine: `image_steps.py ROOT KERNELS`.

This Python stands for the base image's, and the image's own folders are made under ROOT. Kernels are shared
with the folder KERNELS, so that none is compiled twice. What an engine would be told goes to ROOT/image.json.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

CLONE = Path(__file__).resolve().parents[1]
_STORE = "opt/bowers/lib/python*/site-packages/bowers/kernel/jit"


def instructions(root: Path) -> Iterator[tuple[str, str]]:
    text = re.sub(r"(?m)^#.*\n", "", (CLONE / "Dockerfile").read_text("utf-8")).replace("\\\n", "")
    text = re.sub(r"(?<=[ =])/(?=(opt|data)\b)", f"{root}/", text)
    for line in filter(None, text.splitlines()):
        word, _, rest = line.partition(" ")
        yield word, rest


def copy(sources: list[str], target: Path) -> None:
    ignored = (CLONE / ".dockerignore").read_text("utf-8").split()
    target.mkdir(parents=True, exist_ok=True)
    for name in sources:
        assert f"!{name}" in ignored, f".dockerignore leaves out {name}"
        if (CLONE / name).is_dir():
            skip = shutil.ignore_patterns(*(line[3:] for line in ignored if line.startswith("**/")))
            shutil.copytree(CLONE / name, target, ignore=skip, dirs_exist_ok=True)
        else:
            shutil.copy(CLONE / name, target)


def build(root: Path, kernels: Path) -> dict[str, Any]:
    (base := root / "bin").mkdir()
    (base / "python").symlink_to(sys.executable)
    env = {"PATH": f"{base}:/usr/bin:/bin"}
    image: dict[str, Any] = {"ENV": env}
    # pip must reach this machine's registry. Python will compile the few modules that it uses.
    building = {
        name: value
        for name, value in os.environ.items()
        if re.match(r"(?i)pip_|ssl_|.*_(proxy|bundle)$", name)
    }
    building |= {"HOME": str(Path.home()), "PIP_COMPILE": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    kernels.mkdir(parents=True, exist_ok=True)
    store = None
    for word, rest in instructions(root):
        match word:
            case "FROM":
                version = f"{sys.version_info.major}.{sys.version_info.minor}"
                assert rest == f"python:{version}-slim", f"Python {version} cannot stand for {rest}."
            case "COPY":
                *sources, target = rest.split()
                copy(sources, Path(target))
            case "ARG":
                name, _, value = rest.partition("=")
                building[name] = value
            case "ENV":
                for pair in shlex.split(rest.replace("$PATH", env["PATH"])):
                    name, _, value = pair.partition("=")
                    env[name] = value
            case "RUN":
                assert "USER" not in image, "Each step is run as root."
                subprocess.run(rest, shell=True, check=True, cwd=root, env=building | env, umask=0o022)
                if not store and (package := next(root.glob(_STORE), None)):
                    (store := package / "__pycache__/kernels").parent.mkdir(exist_ok=True)
                    store.symlink_to(kernels)
            case "CMD" | "HEALTHCHECK":
                image[word] = json.loads(rest[rest.index("[") :])
            case "USER" | "VOLUME" | "EXPOSE":
                image[word] = rest
            case _:
                sys.exit(f"{Path(__file__).name} does not know the instruction {word}.")
    assert store, "Bowers was not installed."
    store.unlink()
    store.mkdir()
    for file in kernels.glob("*.nbc"):
        shutil.copy(file, store)
    return image


if __name__ == "__main__":
    root, kernels = map(Path, sys.argv[1:])
    (root / "image.json").write_text(json.dumps(build(root, kernels)), "utf-8")
