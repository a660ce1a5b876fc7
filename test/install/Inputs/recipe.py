"""recipe.py PAGE PREFIX HEADING LANGUAGE: print the one block in that language under a heading.

The plugin's path is moved under PREFIX, and LLVM's tools lose their version, so that those on the
PATH run. For the language "github" or "gitlab", print the shell steps of the job in the YAML block.
"""
import re
import sys
from pathlib import Path

import yaml


def github(workflow):
    (job,) = workflow["jobs"].values()
    assert "${{" not in str(job), "a pull request from a fork gets no variables or secrets"
    for step in job["steps"]:
        if "uses" in step:
            assert step["uses"].startswith("actions/checkout@"), step
            depth = step.get("with", {}).get("fetch-depth", 1)
            yield clone(depth)
            continue
        yield "(" + step["run"] + ")"


def gitlab(pipeline):
    (job,) = pipeline.values()
    assert {"if": "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"} in job["rules"]
    yield clone(int(job["variables"]["GIT_DEPTH"]))
    assert job["artifacts"]["when"] == "always"
    yield f"trap 'cp {job['artifacts']['reports']['codequality']} \"$ARTIFACT\"' EXIT"
    yield from job["before_script"] + job["script"]


def clone(depth):
    return f'git clone -q {f"--depth={depth}" if depth else ""} "file://$ORIGIN" .'


page, prefix, heading, language = sys.argv[1:]
service = {"github": github, "gitlab": gitlab}.get(language)
section = Path(page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
(block,) = re.findall(rf"^```{'yaml' if service else language}\n(.*?)^```$", section, re.M | re.S)
block = re.sub(r"clang-tidy-\d+", "clang-tidy", block)
block = block.replace("/usr/lib/cl-lint/", f"{prefix}/lib/cl-lint/")
print("\n".join(service(yaml.safe_load(block))) if service else block)
