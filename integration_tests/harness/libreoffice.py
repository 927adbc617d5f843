"""Opens a workbook in LibreOffice, sorts it, types into some cells and saves it. Debian's own Python runs this.

Arguments: the file, a folder for LibreOffice's settings, and JSON rows of an input_id, a column and what to type.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import uno


def setting(name, value):
    made = uno.createUnoStruct("com.sun.star.beans.PropertyValue")
    made.Name, made.Value = name, value
    return made


def desktop_at(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(300):
        try:
            context = resolver.resolve(f"uno:{pipe};urp;StarOffice.ComponentContext")
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        except uno.getClass("com.sun.star.connection.NoConnectException"):
            time.sleep(0.2)
    sys.exit("LibreOffice did not start.")


def edit(document, typed):
    sheet = document.Sheets.getByIndex(0)
    used = sheet.createCursor()
    used.gotoEndOfUsedArea(True)
    by_id = uno.createUnoStruct("com.sun.star.table.TableSortField")
    by_id.Field, by_id.IsAscending = 0, False
    fields = uno.Any("[]com.sun.star.table.TableSortField", (by_id,))
    used.sort((setting("SortFields", fields), setting("ContainsHeader", True)))

    cells = used.getDataArray()
    for input_id, column, text in typed:
        row = [row[0] for row in cells].index(input_id)
        # This reads the text as it would read the keyboard.
        sheet.getCellByPosition(cells[0].index(column), row).FormulaLocal = text


file, settings, typed = sys.argv[1:]
pipe = f"pipe,name=winnow{os.getpid()}"
options = ["--headless", "--norestore", f"-env:UserInstallation={Path(settings).as_uri()}", f"--accept={pipe};urp;"]
with subprocess.Popen(["soffice", *options]):
    desktop = desktop_at(pipe)
    try:
        document = desktop.loadComponentFromURL(Path(file).as_uri(), "_blank", 0, (setting("Hidden", True),))
        edit(document, json.loads(typed))
        document.store()
        document.close(True)
    finally:
        desktop.terminate()
