"""Telling the domain of a sentence: two classifiers, and smoothing along a text."""
