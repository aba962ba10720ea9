"""ro-nlp topics and ro-nlp questionnaire. Each reads its input before it imports its models."""
