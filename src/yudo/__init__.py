"""Maximum likelihood for teaching."""
