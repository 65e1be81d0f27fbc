"""The shortlist as one self-contained HTML page."""
