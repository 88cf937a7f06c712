"""The `veteran` bot: it weighs every order by the fire that would follow, and by the objective and the clock."""
