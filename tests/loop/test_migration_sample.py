"""The migration sample does what its README describes."""

from pathlib import Path

import pytest

from tests.support import SAMPLES


@pytest.fixture
def sample(project):
    return project.copy(SAMPLES / "migration")


def results(sample, *options):
    items = sample.cli("loop", "report", "--format", "json", *options).json["items"]
    return {Path(item["item"]).stem: (item["verdict"], item["attempts"]) for item in items}


def test_orders_keeps_four_clients_and_queues_the_refund_until_it_is_mended(sample):
    assert sample.cli("loop", "run").code == 1
    assert results(sample) == {
        "search": ("PASS", 1),
        "customer": ("PASS", 2),
        "checkout": ("PASS", 2),
        "invoice": ("PASS", 1),
        "refund": ("FAIL", 2),
    }
    (cause,) = sample.cli("loop", "report", "--format", "json").json["causes"]
    assert 'missing key "approval"' in cause["cause"]
    assert "def load_regions(" in sample.read("orders/out/customer.py")
    assert '"quantity": 2' in sample.read("orders/out/checkout.py")
    assert "TODO(manual): <printer>" in sample.read("orders/out/invoice.py")
    assert not (sample.root / "orders/out/refund.py").exists()

    sample.edit("orders/screens/refund.xml", "</collection>", '<field id="approval" value="desk"/></collection>')
    assert sample.cli("loop", "run").code == 0
    assert results(sample)["refund"] == ("PASS", 1)


def test_the_second_dialect_passes_against_har_captures(sample):
    config = ("--config", sample.root / "second.yml")
    assert sample.cli("loop", "run", *config).code == 0
    assert results(sample, *config) == {"catalogue": ("PASS", 1), "loan": ("PASS", 3)}
    assert '"/desk/v2/loans"' in sample.read("library/out/loan.py")
