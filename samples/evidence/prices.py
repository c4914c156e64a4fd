def discounted(price, percent):
    """The price in won after a discount, rounded down to ten won."""
    return price * (100 - percent) // 1000 * 10
