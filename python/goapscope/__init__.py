"""The goapscope program, and in `goapscope.engine` its engine for unified-planning."""
