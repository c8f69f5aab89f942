"""Tests of the proofs: that they can fail, and that real games agree with them."""
