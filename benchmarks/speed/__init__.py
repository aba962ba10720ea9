"""Speed and memory of every feature, through each interface, beside its peer."""
