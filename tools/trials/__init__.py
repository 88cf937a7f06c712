"""Long checks of the whole product. `make trial ARGS=NAME` runs one."""
