"""Numbers in JSON, as `tokenizers` reads them.

It rounds the digits to a float and then scales it, so it can be one bit off. That bit decides ties
in Unigram, such as where to cut a long row of dots.
"""


def read_score(text: str) -> float:
    if len(text) > 64:
        return float(text)
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits, power = int(whole + fraction), int(exponent or 0) - len(fraction)
    while abs(digits) >= 2**64:
        digits, power = int(str(digits)[:-1]), power + 1
    if abs(power) > 308 or not digits:
        return float(text)
    scale = float(10 ** abs(power))
    return float(digits) * scale if power >= 0 else float(digits) / scale


def write_score(score: float) -> str:
    """With digits that are read back exactly. For about one score in a thousand, none are."""
    ways = (f"{score:.{digits}e}" for digits in (16, 17, 18, 19, 15))
    return next((way for way in ways if read_score(way) == score), repr(score))
