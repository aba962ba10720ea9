"""Training and scoring ro_breaks, and the models that it is compared with."""
