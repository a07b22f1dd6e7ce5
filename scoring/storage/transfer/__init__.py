"""Changes that cross matches, evenings and groups: archives, imports, moving, merging and erasing."""
