"""One reader for each format of fifth-edition creatures. Each gives stat blocks, in the source's own words."""
