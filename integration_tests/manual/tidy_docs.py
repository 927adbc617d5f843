"""Finishes the example's dbt docs, for `make docs`."""

import json
import re
from pathlib import Path

# Also the checks' descriptors, and the macros that dispatch chooses among.
PRIVATE = re.compile(r"_|\w+_descriptor$|\w+__")
# dbt's page is too wide for a phone, and its side bar would fill one.
NARROW = "<style>@media (max-width: 44rem) { .app { min-width: 0 } .app-menu { display: none } }</style>"


def tidy(target):
    page, manifest_text = target / "static_index.html", (target / "manifest.json").read_text("utf-8")
    manifest = json.loads(manifest_text)
    # Hiding them in YAML would take an entry for each, and slow every user's `dbt parse`.
    for macro in manifest["macros"].values():
        macro["docs"]["show"] = not PRIVATE.match(macro["name"])
    text = page.read_text("utf-8").replace(manifest_text, json.dumps(manifest))
    page.write_text(text.replace("</head>", f"{NARROW}</head>", 1), "utf-8")


if __name__ == "__main__":
    tidy(Path("target"))
