"""Building a voice. Nothing at run time imports this."""
