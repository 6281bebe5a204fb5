# The cortex's training recipe, and the optional face detector.

TORCH := $(CACHE)/torch
TORCH_SPECS := python=3.12 pytorch-cpu=2.10 onnx=1.21 ruff=0.16 mypy=1.20
RECIPE := perception/cortex/recipe
FACES ?= ../shared/data/faces

# perception/faces looks for the file here, unless CACHE is set.
YUNET := $(CACHE)/models/face_detection_yunet_2023mar.onnx
YUNET_URL ?= https://github.com/opencv/opencv_zoo/raw/main/models/face_detection_yunet/$(notdir $(YUNET))
YUNET_SHA256 := 8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4

.PHONY: cortex lint-python models setup-torch

# The two limits stop glibc from handing every batch's memory back to the kernel.
cortex: setup-torch ## retrain the cortex on the faces in FACES (about an hour)
	MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000 OMP_NUM_THREADS=1 \
		"$(TORCH)/bin/python" $(RECIPE)/train.py "$(FACES)" perception/cortex/cortex.onnx

lint-python: setup-torch ## run ruff and mypy on the cortex's recipe and the launch files
	"$(TORCH)/bin/ruff" check && "$(TORCH)/bin/ruff" format --check $(RECIPE) launch
	cd $(RECIPE) && "$(TORCH)/bin/mypy" --strict .
	cd launch && "$(TORCH)/bin/mypy" --strict --ignore-missing-imports *.py gazebo/*.py

setup-torch:
	$(call conda_env,$(TORCH),$(TORCH_SPECS))

models: $(YUNET) ## fetch the optional YuNet face detector

$(YUNET):
	$(call download,$@,$(YUNET_URL),$(YUNET_SHA256))
