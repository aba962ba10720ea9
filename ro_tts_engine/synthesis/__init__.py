"""From phonemes to samples: acoustic model, postfilter, vocoder."""
