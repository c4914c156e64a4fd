"""One spec, written out as each format stores it."""

import io
import zipfile

MARKDOWN = """# Lockers

A locker opens with a code. It must beep.

## Opening

The steps are these:

1. Type the code
2. Pull the door
   - Never ~~twice~~ hard

□ 직원
○ 야간 이용 불가

## Sizes

<table><tr><th>Size<th>Day<th>Fee</tr>
<tr><td rowspan=2>Small<td>Weekday<td>2</tr>
<tr><td>Sunday<td>It is free of charge.</tr></table>

## At most 3 lockers each
"""

HTML = (
    "<html><head><title>Export</title><style>.c1{text-decoration:line-through}</style></head><body>"
    "<h1>Lockers</h1><p>A locker op<b>ens</b> with a code.&nbsp;It must beep.<h2>Opening</h2>"
    '<p>The steps are these:</p><ol class="lst-kix_a-0"><li>Type the code</ol><ol start="2"><li>Pull the door</ol>'
    '<ul class="lst-kix_a-1"><li>Never <span class="c1">twice</span> hard</li></ul>'
    "<p>□ 직원<br>○ 야간 이용 불가</p><h2>Sizes</h2><table><tr><td><p>Size<td>Day<td>Fee"
    "<tr><td rowspan=2>Small<td>Weekday<td>2<tr><td>Sunday<td>It is free of charge.</table>"
    "<h2>At most 3 lockers each</h2></body></html>"
)

RST = """Lockers
=======

A locker opens with a *code*. It must beep.

Opening
~~~~~~~

The steps are these:

#. Type the code
#. Pull the door

   - Never ~~twice~~ hard

□ 직원

○ 야간 이용 불가

Sizes
~~~~~

+-------+---------+-----------------------+
| Size  | Day     | Fee                   |
+=======+=========+=======================+
| Small | Weekday | 2                     |
|       +---------+-----------------------+
|       | Sunday  | It is free of charge. |
+-------+---------+-----------------------+

At most 3 lockers each
~~~~~~~~~~~~~~~~~~~~~~
"""


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return saved.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def item(content, level=0, number=1):
    return paragraph(content, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>')


def docx(body, files=(), **other_parts):
    styles = '<w:style w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style>'
    styles += "".join(f'<w:style w:styleId="{n}"><w:name w:val="heading {n}"/></w:style>' for n in (1, 2))
    level = '<w:lvl w:ilvl="{}"><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'.format
    lists = {1: level(0, "decimal", "%1)") + level(1, "bullet", "o"), 2: level(0, "decimalZero", "D-%1")}
    numbering = "".join(
        f'<w:abstractNum w:abstractNumId="{n}">{levels}</w:abstractNum>'
        f'<w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>'
        for n, levels in lists.items()
    )
    parts = {"document": f"<w:body>{body}</w:body>", "styles": styles, "numbering": numbering, **other_parts}
    parts = {f"word/{name}.xml": f'<w:{name} xmlns:w="w">{xml}</w:{name}>' for name, xml in parts.items()}
    return zipped({**parts, **dict(files)})


def _word_spec():
    def heading(text, level):
        return paragraph(text, f'<w:pStyle w:val="{level}"/>')

    def row(first, merge, *others):
        cells = [f"<w:tcPr>{merge}</w:tcPr>{paragraph(first)}", *map(paragraph, others)]
        return f"<w:tr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr>"

    changed = f"<w:del><w:r><w:delText>key</w:delText></w:r></w:del><w:ins>{run('code')}</w:ins>"
    return [
        heading("Lockers", 1),
        paragraph(run("A locker op") + run("ens with a ", "<w:b/>") + changed + run(". It must beep.")),
        heading("Opening", 2),
        paragraph("The steps are these:"),
        item("Type the code"),
        item("Pull the door"),
        item(run("Never ") + run("twice", "<w:strike/>") + run(" hard"), 1),
        paragraph("□ 직원"),
        paragraph(" ○ 야간 이용 불가"),
        heading("Sizes", 2),
        "<w:tbl>" + row("Size", "", "Day", "Fee") + row("Small", '<w:vMerge w:val="restart"/>', "Weekday", "2"),
        row("", "<w:vMerge/>", "Sunday", "It is free of charge.") + "</w:tbl>",
        heading("At most 3 lockers each", 2),
    ]


def hangul_paragraph(text, shape=0):
    return f'<hp:p paraPrIDRef="{shape}"><hp:run><hp:t>{text}</hp:t></hp:run></hp:p>'


def hwpx(*sections, files=()):
    kinds = [("NONE", 0), ("OUTLINE", 0), ("OUTLINE", 1), ("NUMBER", 0), ("BULLET", 1)]
    shapes = (f'<paraPr id="{n}"><heading type="{k}" level="{at}"/></paraPr>' for n, (k, at) in enumerate(kinds))
    looks = enumerate(('<strikeout shape="SOLID"/>', "<supscript/>", "<subscript/>"), 1)
    fonts = (f'<charPr id="{n}">{look}</charPr>' for n, look in looks)
    header = f"<head>{''.join(shapes)}{''.join(fonts)}</head>"
    parts = {f"Contents/section{n}.xml": f'<sec xmlns:hp="hp">{xml}</sec>' for n, xml in enumerate(sections)}
    return zipped({"Contents/header.xml": header, **parts, **dict(files)})


def _hangul_spec():
    def row(*texts):
        spans = (f'<hp:cellSpan rowSpan="{1 + (text == "Small")}"/>' for text in texts)
        cells = (f"<hp:subList>{hangul_paragraph(t)}</hp:subList>{span}" for t, span in zip(texts, spans, strict=True))
        return f"<hp:tr>{''.join(f'<hp:tc>{cell}</hp:tc>' for cell in cells)}</hp:tr>"

    struck = '</hp:t></hp:run><hp:run charPrIDRef="1"><hp:t>twice</hp:t></hp:run><hp:run><hp:t>'
    first = [
        ("Lockers", 1),
        ("A locker opens with a <hp:deleteBegin/>key<hp:deleteEnd/>code. It must beep.", 0),
        ("Opening", 2),
        ("The steps are these:", 0),
        ("Type the code", 3),
        ("Pull the door", 3),
        (f"Never {struck} hard", 4),
        ("□ 직원<hp:lineBreak/>○<hp:nbSpace/>야간 이용 불가", 0),
    ]
    rows = row("Size", "Day", "Fee") + row("Small", "Weekday", "2") + row("Sunday", "It is free of charge.")
    table = f"<hp:p><hp:run><hp:tbl>{rows}</hp:tbl></hp:run></hp:p>"
    second = hangul_paragraph("Sizes", 2) + table + hangul_paragraph("At most 3 lockers each", 2)
    return "".join(hangul_paragraph(*one) for one in first), second


SAVED = {"md": MARKDOWN, "html": HTML, "rst": RST, "docx": docx("".join(_word_spec())), "hwpx": hwpx(*_hangul_spec())}
