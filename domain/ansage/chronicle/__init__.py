"""A fight retold as a short story: scenes become beats, beats a story, the story a page or text."""
