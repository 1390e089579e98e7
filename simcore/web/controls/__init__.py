"""Controls. Each shows what the link says, and edits it."""
