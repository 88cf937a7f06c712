PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)

.PHONY: run site test types format soak bench league trial mutate pictures

# Pass arguments with ARGS, as in: make run ARGS="--port 9000"
run site test types format soak bench league trial mutate pictures:
	@$(PYTHON) tools/dev.py $@ $(ARGS)
