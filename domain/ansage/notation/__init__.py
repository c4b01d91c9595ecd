"""A fight written down, one line a step: `[!] [WHO:] VERB ARGUMENTS`."""
