#!/bin/sh
# Makes the samples. Needs groff, ghostscript, the DejaVu fonts, and Python with
# reportlab and fpdf2.
set -eu
cd "$(dirname "$0")"
first="The kiln's first firing reaches 1,280 degrees, and the finished glaze sets overnight while the café next door stays open."
second="A second page holds the cooling schedule."

source() { printf '.nh\n.ll 3i\n%s\n.bp\n%s\n' "$first" "$second"; }
source | groff -k -Kutf8 -Tpdf >groff.pdf
source | groff -k -Kutf8 -Tps | ps2pdf - ghostscript.pdf

python3 - "$first" "$second" <<'PY'
import sys

from fpdf import FPDF
from reportlab.pdfgen.canvas import Canvas

pages: list[str] = sys.argv[1:]

# Text in forms, in a font that has no widths.
canvas = Canvas("reportlab.pdf")
canvas.setTitle("Firing notes")
for number, text in enumerate(pages):
    canvas.beginForm(f"form{number}")
    canvas.drawString(20, 700, text)
    canvas.endForm()
    canvas.doForm(f"form{number}")
    canvas.showPage()
canvas.save()

locked = Canvas("locked.pdf", encrypt="password")
locked.drawString(20, 700, pages[0])
locked.save()

blank = Canvas("drawing.pdf")
blank.rect(20, 20, 100, 100)
blank.save()

# An embedded font with two bytes to a glyph.
document = FPDF()
document.set_title("Firing notes")
document.add_font("sans", fname="/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
document.set_font("sans")
for text in [*pages, "Печь остывает всю ночь."]:
    document.add_page()
    document.multi_cell(90, text=text)
document.output("fpdf2.pdf")
PY
