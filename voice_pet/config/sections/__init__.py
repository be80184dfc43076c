"""The records of the settings, by subject. `config.settings` puts them together."""
