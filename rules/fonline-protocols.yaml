# The FOnline engine's invariants and protocols.
