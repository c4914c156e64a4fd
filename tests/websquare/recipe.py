"""Runs the recipe's own programs in a copy of it."""

import json
import subprocess
import sys

from tests.support import SAMPLES

PACKAGES = SAMPLES / "websquare/node_modules"
ORDERS = "screens/grouped/orders/order_list.xml"
CONTACTS = "screens/grouped/customers/customer_contacts.xml"
POPUP = "screens/grouped/customers/customer_popup.xml"
PRICES = "screens/flat/price_history.xml"
SCREEN = "screens/grouped/screen.xml"
LIST = """<w2:dataCollection><w2:dataList id="dlt">
    <w2:columnInfo><w2:column id="A"/></w2:columnInfo></w2:dataList></w2:dataCollection>"""


def python(recipe, *arguments, stdin=""):
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=recipe.root, input=stdin, capture_output=True, encoding="utf-8", check=False)


def ir(recipe, screen=SCREEN):
    done = python(recipe, "rules", "ir", screen)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def output_of(screen):
    return f"out/{screen.removesuffix('.xml')}.tsx"


def convert(recipe, screen=SCREEN):
    if screen == ORDERS:
        convert(recipe, POPUP)
    done = python(recipe, "rules", "tsx", stdin=json.dumps(ir(recipe, screen)))
    assert done.returncode == 0, done.stderr
    recipe.write({output_of(screen): done.stdout.encode()})
    return done.stdout


def layer(recipe, name, screen=SCREEN):
    """What the layer finds wrong. Empty if it passes."""
    done = python(recipe, "checks", name, screen, output_of(screen))
    assert done.returncode in (0, 1)
    return (done.stdout + done.stderr or "failed") if done.returncode else ""


def write_screen(recipe, *, script="", body="", model=""):
    text = f"""<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ev="http://www.w3.org/2001/xml-events"
        xmlns:w2="http://www.inswave.com/websquare" xmlns:xf="http://www.w3.org/2002/xforms">
      <head><xf:model>{model}</xf:model><script><![CDATA[{script}]]></script></head>
      <body ev:onpageload="scwin.onpageload">{body}</body></html>"""
    return recipe.write({SCREEN: text.encode()})
