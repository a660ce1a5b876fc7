"""Random choices that depend on the seed alone, whatever the version of Python."""

MASK = 2**64 - 1


class Dice:
    """The SplitMix64 generator."""

    def __init__(self, seed):
        self.state = seed & MASK

    def below(self, bound):
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & MASK
        return (mixed ^ mixed >> 31) % bound

    def between(self, low, high):
        return low + self.below(high - low + 1)

    def chance(self, percent):
        return self.below(100) < percent

    def pick(self, items):
        """One of the items, or None if there is none."""
        return items[self.below(len(items))] if items else None

    def weighted(self, weights):
        """A key of a dictionary whose values are whole weights."""
        roll = self.below(sum(weights.values()))
        for key, weight in weights.items():
            roll -= weight
            if roll < 0:
                return key

    def shuffled(self, items):
        items = list(items)
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items

    def style(self):
        """Bits from which a printer takes its choices of spelling."""
        return self.below(2**30)
