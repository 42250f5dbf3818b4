import math


def gcd(m: int, n: int) -> int:
    """Greatest common divisor (highest common factor)."""
    return math.gcd(m, n)


def lcm(m: int, n: int) -> int:
    """Least common multiple."""
    return math.lcm(m, n)


def factorial(n: int) -> int:
    if not 0 <= n <= 50:
        raise OverflowError("n must be from 0 to 50")
    return math.factorial(n)


def choose(n: int, k: int) -> int:
    """Number of ways to pick k things out of n."""
    return math.comb(n, k)


def remainder(dividend: int, divisor: int) -> int:
    """What is left over after division (dividend mod divisor)."""
    return dividend % divisor


def digit_sum(n: int) -> int:
    return sum(map(int, str(abs(n))))


def next_prime(n: int) -> int:
    """The first prime after n."""
    n = max(n, 1) + 1
    while any(n % d == 0 for d in range(2, math.isqrt(n) + 1)):
        n += 1
    return n


TOOLS = [gcd, lcm, factorial, choose, remainder, digit_sum, next_prime]
CHANGING = []
