PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)

.PHONY: run test types format soak bench trial pictures

# Pass arguments with ARGS, as in: make run ARGS="--port 9000"
run test types format soak bench trial pictures:
	@$(PYTHON) tools/dev.py $@ $(ARGS)
