"""The torch side of the models. Only training imports these modules."""
