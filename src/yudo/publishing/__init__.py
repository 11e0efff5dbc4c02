"""From chapters and results to pages: execute once, remove solutions, typeset, assemble the site."""
