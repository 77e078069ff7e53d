"""Live updates: server-sent events that follow boards and races."""
