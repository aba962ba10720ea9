"""The error that a component gives when one that it needs has not run."""


def missing_component(name: str, *, needs: str) -> ValueError:
    return ValueError(f'{name} needs {needs} before it: nlp.add_pipe("{needs}", before="{name}")')
