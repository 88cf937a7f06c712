class FixedDice:
    """Falls as the test says. Like any dice, it gives the same face when a game is replayed."""

    typed_by = ()

    def __init__(self):
        self.faces = []
        self._rolled = {}

    def face(self, number, sides):
        if number not in self._rolled:
            assert self.faces, "the rules rolled a die that the test did not expect"
            self._rolled[number] = self.faces.pop(0)
        return self._rolled[number]
