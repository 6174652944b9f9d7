"""How large a vocabulary file may be. Each limit is well above any published tokenizer."""

FILE_BYTES = 64 * 2**20
IDS = 2_000_000
# Brackets in JSON, groups in a pattern. Deep recursion is fatal under Pyodide.
NESTING = 32
# In each of the normalizer, the pre-tokenizer and the decoder.
STEPS = 64
# The steps of each section together may make a text this many times longer, and no more.
GROWTH = 1_024
# An added token, a WordPiece or Unigram piece, or a replacement.
TOKEN_CHARACTERS = 1_024
ADDED_TOKENS = 100_000
PATTERN_CHARACTERS = 10_000
# The edges of all its classes, once they are spelled out. \p{L} has about 1,400.
PATTERN_SIZE = 100_000
