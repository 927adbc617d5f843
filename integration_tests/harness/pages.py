"""Follows a page of the manual in a project, as its reader would."""

import re
import shlex
import textwrap

from harness.project import PACKAGE, Run

_FILE_NAME = re.compile(r"^(?:--|#) (\S+\.(?:sql|yml))\n", re.MULTILINE)


def blocks(page):
    """Returns the language and the text of each block of code."""
    found = re.findall(r"(?ms)^ *```(\w+)\n(.*?)^ *```", (PACKAGE / "docs" / page).read_text())
    return [(language, textwrap.dedent(text)) for language, text in found]


def printed_files(page):
    """Returns the files of the blocks that name them in comments."""
    files = {}
    for _, text in blocks(page):
        _, *parts = _FILE_NAME.split(text)
        files |= dict(zip(parts[::2], parts[1::2], strict=True))
    return {name if "/" in name else f"models/{name}": text for name, text in files.items()}


def four_models(name):
    """Returns those of the contract's page under another name, without its lookup."""
    return {
        file.replace("orders", name): re.sub(r", lookups={.*?}", "", sql).replace("orders", name)
        for file, sql in printed_files("contract.md").items()
    }


def five_models(name):
    """Returns those of the feed's page under another name."""
    feed = printed_files("feed.md")
    return four_models(name) | {file.replace("sales", name): sql.replace("sales", name) for file, sql in feed.items()}


def run_line(project, line, **environment):
    """dbt and winnow run in this process, which saves their start. A comment may give the status or the output."""
    program, *words = shlex.split(line, comments=True)
    if program in ("dbt", "winnow"):
        given = [[str(file) for file in sorted(project.folder.glob(word))] if "*" in word else [word] for word in words]
        run = getattr(project, program)(*(word for words in given for word in words))
    else:
        process = project.start("bash", "-c", line, **environment)
        output, _ = process.communicate()
        run = Run(process.returncode, output, {})
    if printed := re.search(r"# prints (.*)", line):
        assert run.output.strip() == printed[1]
    else:
        assert run.exit_code == (1 if line.endswith("# exits with 1") else 0), f"{line}\n{run.output[-4000:]}"
    return run


def follow(project, steps, **environment):
    """Runs each sh block, gives each sql block that is no file to psql, and finds each text block in the output."""
    output = ""
    for language, text in steps:
        if language == "sh":
            output = "".join(run_line(project, line, **environment).output for line in text.splitlines())
        elif language == "text":
            assert [line for line in text.splitlines() if line not in output] == [], output
        elif language == "sql" and not _FILE_NAME.match(text):
            project.write({"step.sql": text})
            project.finish("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file=step.sql", **environment)
            (project.folder / "step.sql").unlink()
