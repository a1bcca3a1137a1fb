"""Ridge, the lasso, and the choice of their penalty."""
