"""How a position is stored. All bits, caches and shared objects are in here."""
