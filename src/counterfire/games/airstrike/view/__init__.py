"""The screen: the board, the counters, and the controls for each kind of question."""
