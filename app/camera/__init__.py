"""The live camera as a scorekeeper: from what it sees to the ledger."""
