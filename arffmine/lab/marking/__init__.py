"""Marking: read an answer as a student wrote it, compare it, and name the mistake."""
