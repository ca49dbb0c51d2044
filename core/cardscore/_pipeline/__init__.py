"""The definition of a score: one play through every hook, and the ledger of its steps."""
