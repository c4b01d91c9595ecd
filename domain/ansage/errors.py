"""The root of everything that Ansage turns down on purpose."""


class AnsageError(Exception):
    """Bad input or a failing file. Nothing was written; `ansage.explain` gives the sentence."""
