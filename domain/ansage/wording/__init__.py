"""Events and refusals as sentences, in the interface language."""
