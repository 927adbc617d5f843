"""What `winnow load` makes of xlsx, xls and ods."""

import io
from datetime import date, datetime, time

import openpyxl
import pytest
import xlwt

from harness.loads import assert_refused, cells, landed, load, zipped


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return {"f.xlsx": file.getvalue()}


def test_workbook_cells(shared_consumer):
    written = [
        ("007", "007"),
        (7, "7"),
        (1.1, "1.1"),
        (1e-7, "0.0000001"),
        (True, "true"),
        (date(2026, 1, 2), "2026-01-02"),
        (datetime(2026, 1, 2), "2026-01-02 00:00:00"),
        (time(9, 30), "09:30:00"),
        ("#DIV/0!", "#DIV/0!"),
        ("=1+1", "=1+1"),
        (None, None),
    ]
    rows = [[], ["v", "n"], *([value, 1] for value, _ in written), [], [1, "a,b", 3]]
    assert load(shared_consumer, "book", workbook(data=rows)).exit_code == 1
    assert cells(shared_consumer, "book") == [*({"v": text, "n": "1"} for _, text in written), '1,"a,b",3']


def test_each_sheet_is_named_and_loads_once(shared_consumer):
    files = workbook(North=[["a", "b"], [1, 2]], South=[["Sales"], ["a", "b"], [3, 4]])
    assert_refused(shared_consumer, "sheets", load(shared_consumer, "sheets", files), ["--sheet", "'North', 'South'"])
    titled = load(shared_consumer, "sheets", files, "--sheet=South")
    assert_refused(shared_consumer, "sheets", titled, ["'Sales'", "--header-row 2"])
    for options in (["--sheet=north"], ["--sheet=South", "--header-row=2"], ["--sheet=North"]):
        assert load(shared_consumer, "sheets", files, *options).exit_code == 0
    assert cells(shared_consumer, "sheets") == [{"a": "1", "b": "2"}, {"a": "3", "b": "4"}]
    assert [row["_file"] for row in landed(shared_consumer, "sheets")] == ["f.xlsx/North", "f.xlsx/South"]


def test_a_sheet_that_is_sent_again_is_told_from_the_other_sheets(shared_consumer):
    first = workbook(North=[["a"], [1]], South=[["a"], [2]])
    load(shared_consumer, "resent", first, "--sheet=North")
    assert "landed before" not in load(shared_consumer, "resent", first, "--sheet=South").output
    second = {"v2.xlsx": workbook(North=[["a"], [3]], South=[["a"], [4]])["f.xlsx"]}
    assert "as batch 1." in load(shared_consumer, "resent", second, "--sheet=North", "--as=f.xlsx").output
    assert landed(shared_consumer, "resent")[-1]["_file"] == "f.xlsx/North"


def test_a_sheet_with_no_header_and_one_that_repeats_it(shared_consumer):
    load(shared_consumer, "bare", workbook(data=[[1], ["a", "b"], [2, 3]]), "--columns=a,b")
    assert cells(shared_consumer, "bare") == [{"a": "1", "b": None}, "a,b", {"a": "2", "b": "3"}]


NAMESPACES = {
    "transitional": (
        "http://schemas.openxmlformats.org/spreadsheetml/2006/main",
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    ),
    "strict": (
        "http://purl.oclc.org/ooxml/spreadsheetml/main",
        "http://purl.oclc.org/ooxml/officeDocument/relationships",
    ),
}
# Shared texts, and the text that each lands as.
TEXTS = {
    "<t>box005F_1</t>": "box005F_1",
    "<t>a_x000D_b _x005F_x000D_</t>": "a\rb _x000D_",
    "<t>_xD83D__xDE00_ _xD83D_</t>": "😀 _xD83D_",
    "<r><rPr><odd/></rPr><t> 東</t></r><r><t>京</t></r><rPh><t>とうきょう</t></rPh>": " 東京",
    "<t/>": "",
}
# The styles are a plain number, a date, a duration, a time of day, a timestamp and an East Asian date.
CELLS = {
    **{f't="s"><v>{place}</v>': text for place, text in enumerate(TEXTS.values())},
    't="inlineStr"><is><t>a_x0009_b</t></is>': "a\tb",
    't="str"><f>A1</f><v>_x005F_x0041_</v>': "_x0041_",
    't="str"><f>""</f><v/>': "",
    't="e"><f>1/0</f><v>#DIV/0!</v>': "#DIV/0!",
    "><v>12345678901234567891</v>": "12345678901234567891",
    's="1"><v>20260102</v>': "20260102",
    's="1"><v>60</v>': "60",
    's="1"><v>46024.5</v>': "2026-01-02 12:00:00",
    's="2"><v>1.1041666666666667</v>': "26:30:00",
    's="2"><v>-0.25</v>': "-06:00:00",
    's="3"><v>1.5</v>': "36:00:00",
    's="4"><v>46024</v>': "2026-01-02 00:00:00",
    's="5"><v>46024</v>': "2026-01-02",
    's="99"><v>7</v>': "7",
    's="1" t="d"><v>2026-01-02T00:00:00</v>': "2026-01-02",
    's="4" t="d"><v>2026-01-02T03:00:00+02:00</v>': "2026-01-02 01:00:00Z",
    's="2" t="d"><v>PT26H30M</v>': "26:30:00",
}


def written_xlsx(written, namespaces="transitional", settings=""):
    """It has styles that are not valid, a part in the wrong letter case, and cells that do not give their place."""
    main, links = NAMESPACES[namespaces]
    parts = {"worksheet": "/xl/one.xml", "sharedStrings": "sharedStrings.xml", "styles": "styles.xml"}
    related = "".join(f'<Relationship Id="{kind}" Type="{links}/{kind}" Target="{at}"/>' for kind, at in parts.items())
    styles = "".join(f'<xf numFmtId="{number}"/>' for number in (0, 14, 46, 20, 164, 31))
    column = ['t="inlineStr"><is><t>v</t></is>', *written]
    rows = "".join(f'<row><c {cell}</c><c t="str"><v>n</v></c></row>' for cell in column)
    members = {
        "xl/_rels/workbook.xml.rels": f"<Relationships>{related}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{links}"><workbookPr {settings}/>'
        '<sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>',
        "xl/SharedStrings.xml": f'<sst xmlns="{main}">{"".join(f"<si>{text}</si>" for text in TEXTS)}</sst>',
        "xl/styles.xml": f'<styleSheet xmlns="{main}"><numFmts><numFmt numFmtId="164" formatCode="d/m/yy hh:mm"/>'
        f"</numFmts><fills><fill/></fills><cellXfs>{styles}</cellXfs></styleSheet>",
        "xl/one.xml": f'<worksheet xmlns="{main}"><sheetData>{rows}</sheetData></worksheet>',
    }
    return {"f.xlsx": zipped(members)}


def first_column(project, table, files):
    run = load(project, table, files)
    assert run.exit_code == 0, run.output
    return [row["v"] for row in cells(project, table)]


@pytest.mark.parametrize("namespaces", NAMESPACES)
def test_xlsx_as_other_programs_write_it(shared_consumer, namespaces):
    assert first_column(shared_consumer, f"x_{namespaces}", written_xlsx(CELLS, namespaces)) == list(CELLS.values())


def test_dates_from_1904_and_a_shared_formula(shared_consumer):
    written = ['s="1"><v>60</v>', '><f t="shared" si="0">B3</f><v>1</v>', '><f t="shared" si="0"/>']
    placed = [f'r="A{row}" {cell}' for row, cell in enumerate(written, 2)]
    files = written_xlsx(placed, settings='date1904="1"')
    assert first_column(shared_consumer, "mac", files) == ["1904-03-01", "1", "=B4"]


def test_xls_cells(shared_consumer):
    written = [
        ("v", "General", None),
        ("007", "General", "007"),
        (7, "000", "7"),
        (True, "General", "true"),
        (46024, "yyyy-mm-dd", "2026-01-02"),
        (20260102, "yyyy-mm-dd", "20260102"),
        (26.5 / 24, "[h]:mm:ss", "26:30:00"),
    ]
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("S")
    for row, (value, number_format, _) in enumerate(written):
        sheet.write(row, 0, value, xlwt.easyxf(num_format_str=number_format))
    sheet.row(len(written)).set_cell_error(0, "#DIV/0!")
    book.save(file)
    texts = [text for _, _, text in written[1:]]
    assert first_column(shared_consumer, "old", {"f.xls": file.getvalue()}) == [*texts, "#DIV/0!"]


def written_ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    header = "<table:table-row><table:table-cell><text:p>v</text:p></table:table-cell></table:table-row>"
    sheets = f'<table:table table:name="S">{header}{rows}</table:table>'
    return {"f.ods": zipped({"content.xml": f'<office:x {spaces} xmlns:calc="calc">{sheets}</office:x>'})}


def ods_row(cell, times=1):
    rest = '<table:table-cell table:number-columns-repeated="16383"/>'
    cells = f"<table:table-cell {cell}</table:table-cell>{rest}"
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def test_ods_cells(shared_consumer):
    written = {
        'office:value-type="percentage" office:value="0.125"><text:p>13%</text:p>': "0.125",
        'office:value-type="boolean" office:boolean-value="false">': "false",
        'office:value-type="date" office:date-value="2026-01-02T03:04:05">': "2026-01-02 03:04:05",
        'office:value-type="time" office:time-value="PT26H30M00S">': "26:30:00",
        'office:value-type="float" office:value="0" calc:value-type="error"><text:p>#N/A</text:p>': "#N/A",
        'table:formula="of:=1+1">': "=1+1",
        '><office:annotation><text:p>note</text:p></office:annotation><text:p>a<text:s text:c="2"/>b</text:p>'
        "<text:p><text:span>c</text:span><text:tab/>d</text:p>": "a  b\nc\td",
    }
    rows = "".join(map(ods_row, written)) + ods_row("><text:p>twice</text:p>", 2) + ods_row(">", 1_000_000)
    assert first_column(shared_consumer, "open", written_ods(rows)) == [*written.values(), "twice", "twice"]


def test_an_ods_that_repeats_past_the_limit_lands_nothing(shared_consumer):
    run = load(shared_consumer, "endless", written_ods(ods_row("><text:p>x</text:p>", 10**9)))
    assert_refused(shared_consumer, "endless", run, ["1,000,000,000 bytes"])
