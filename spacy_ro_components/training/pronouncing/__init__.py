"""Training and scoring `ro_pronouncer`."""
