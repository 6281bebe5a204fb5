# The amygdala's built-in model. FACES is set in cortex.mk.

.PHONY: model

model: build ## retrain the built-in amygdala model on the faces in FACES, as is due after 'make cortex'
	bin/limbic train --fresh "$(FACES)" --out node/appraisal/default.model
	$(MAKE) build
	bin/limbic eval "$(FACES)"
