"""The sample in the loop."""

import json
import re

import pytest

from tests.support import SAMPLES
from tests.websquare.recipe import ORDERS, POPUP, output_of

WITH_POPUP = ("--item", "order_list", "--item", "customer_popup")


def run(recipe, *arguments):
    return recipe.cli("loop", *arguments, "--format", "json").json


def test_without_node_the_layers_are_blocked_with_advice(recipe, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    report = run(recipe, "run", "--item", "order_list")
    assert report["verdict"] == "BLOCKED"
    assert "Install Node 20 or later, then run `npm install`" in json.dumps(report)
    assert not (recipe.root / output_of(ORDERS)).exists()


def test_the_copy_has_no_packages_and_asks_for_them(recipe):
    assert not (recipe.root / "node_modules").exists()
    report = run(recipe, "run", "--item", "order_list")
    assert report["verdict"] == "BLOCKED"
    assert "`npm install`" in json.dumps(report)


def test_the_lock_file_names_no_registry():
    packages = json.loads((SAMPLES / "websquare/package-lock.json").read_bytes())["packages"]
    assert len(packages) > 10
    assert [name for name, package in packages.items() if "resolved" in package] == []


@pytest.mark.parametrize(
    ("configuration", "other", "count", "manual"),
    [("workbench.yml", "flat", 5, ["screens/grouped/stock/stock_count.xml"]), ("flat.yml", "grouped", 3, [])],
)
def test_each_adapter_verifies_its_screens_without_the_other(installed, configuration, other, count, manual):
    installed.write({f"adapters/{other}": None})
    items = run(installed, "run", "--jobs", "2", "--config", installed.root / configuration)["items"]
    assert [(item["verdict"], item["made_by"]) for item in items] == [("PASS", "rules")] * count
    assert [item["item"] for item in items if item["manual"]] == manual


def test_deleting_a_save_call_a_collection_or_a_handler_fails_a_verified_screen(installed):
    run(installed, "run", *WITH_POPUP)
    verified = installed.read(output_of(ORDERS))
    for part in (r"com.sbm.execute\(sbm_save\);", r"const dma_filter = .*?\);\n", r"scwin.addOrderFor = .*?\n    };"):
        installed.write({output_of(ORDERS): re.sub(part, "", verified, count=1, flags=re.DOTALL).encode()})
        (item,) = [one for one in run(installed, "regress", "--verify-only")["items"] if one["item"] == ORDERS]
        assert item["verdict"] == "FAIL"
        assert "lacks" in item["reason"]


def test_a_request_that_differs_from_its_capture_fails(installed):
    installed.edit("captures/grouped/order_list.yml", "rowStatus: U", "rowStatus: U, VERSION: 3")
    (item,) = [one for one in run(installed, "run", *WITH_POPUP)["items"] if one["item"] == ORDERS]
    assert item["verdict"] == "FAIL"
    assert 'missing key "VERSION"' in item["reason"]


def test_an_opener_goes_stale_with_its_popup_and_is_verified_with_the_new_one(installed):
    def opener(*arguments):
        return next(one for one in run(installed, *arguments)["items"] if one["item"] == ORDERS)

    assert opener("run", *WITH_POPUP)["verdict"] == "PASS"
    popup = installed.read(output_of(POPUP))
    installed.edit(output_of(POPUP), "거래처를 고르세요.", "고르세요.")
    assert "customer_popup.tsx, which it uses, has changed" in opener("report")["reason"]
    installed.write({output_of(POPUP): popup.encode()})
    assert opener("report")["verdict"] == "PASS"
    installed.edit(POPUP, ", dlt_customer.getRowJSON(row))", ")")
    assert opener("report")["verdict"] == "UNPROVEN"
    assert "reading 'NAME') (in scwin.addOrderFor)" in opener("run", *WITH_POPUP)["reason"]
