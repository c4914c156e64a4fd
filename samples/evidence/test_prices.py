import unittest

from prices import discounted


class Discounts(unittest.TestCase):
    def test_no_discount_keeps_the_price(self):
        assert discounted(12_000, 0) == 12_000

    def test_a_discount_rounds_down(self):
        assert discounted(9_990, 15) == 8_490
