"""Air Assault: the solitaire campaign of Thunderbolt Apache Leader, with its second expansion."""
