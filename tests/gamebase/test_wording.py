from counterfire.gamebase.wording import and_more, compass, counted, listing, sentence, tally


def test_only_one_of_a_thing_is_singular():
    assert [counted(count, "turn") for count in (0, 1, 2)] == ["0 turns", "1 turn", "2 turns"]
    assert (counted(2, "hex"), counted(1, "die", "dice"), counted(3, "die", "dice")) == ("2 hexes", "1 die", "3 dice")


def test_lists_of_any_length_read_as_english():
    names = ["a tank", "a gun", "a truck"]
    assert [listing(names[:count]) for count in range(4)] == [
        "",
        "a tank",
        "a tank and a gun",
        "a tank, a gun and a truck",
    ]
    assert listing(names[:2], "or") == "a tank or a gun"
    assert (and_more("Sherman", 1), and_more("Sherman", 3)) == ("Sherman", "Sherman and 2 more")
    assert tally(["Tank", "Truck", "Tank"]) == "2 × Tank, Truck"


def test_a_sentence_keeps_the_capitals_of_names():
    assert sentence("the GEV is stuck") == "The GEV is stuck."


def test_a_bearing_is_named_by_the_nearest_of_eight_points():
    assert [compass(bearing) for bearing in (22, 23, 350, -90)] == ["north", "north-east", "north", "west"]
