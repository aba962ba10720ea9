"""Training and scoring ro_domain."""
