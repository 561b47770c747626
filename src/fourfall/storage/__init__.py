"""What a player keeps between runs: settings, records and games."""
