# Everything that the other targets need: Debian packages, and conda-forge environments under CACHE.

CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/limbic
OPENCV := $(CACHE)/opencv
# The modules that GoCV calls. OpenCV's own opencv4.pc names all 54, and gives no run-time path.
OPENCV_MODULES := calib3d core dnn features2d highgui imgcodecs imgproc objdetect photo video videoio

APT_BUILD += ca-certificates curl g++ pkg-config cyclonedds-dev libfastrtps-dev
APT_TEST += iproute2

export PKG_CONFIG_PATH := $(CACHE)/pkgconfig$(addprefix :,$(PKG_CONFIG_PATH))
export GOFLAGS += -trimpath

MICROMAMBA := $(or $(shell command -v micromamba),$(CACHE)/bin/micromamba)
MICROMAMBA_URL := https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0
MICROMAMBA_x86_64 := linux-64 366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
MICROMAMBA_aarch64 := linux-aarch64 9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7
MICROMAMBA_BUILD := $(MICROMAMBA_$(shell uname -m))

# $(call apt,PACKAGES) installs those that are missing.
apt = @[ "$$(dpkg-query -W -f '$${db:Status-Status}\n' $(1) 2>&1 | sort -u)" = installed ] || \
	{ $(SUDO) apt-get update && $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(sort $(1)); }
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# $(call download,FILE,URL,SHA256) leaves FILE only if its checksum is right.
download = mkdir -p "$(dir $(1))" && curl -fsSL -o "$(1).part" "$(2)" && \
	echo "$(3)  $(1).part" | sha256sum --check --quiet && mv "$(1).part" "$(1)"

# $(call conda_env,DIR,SPECS) makes DIR hold SPECS, unless a finished run already did.
conda_env = @[ "$$(cat "$(1)/.specs" 2>/dev/null)" = "$(2)" ] || { $(MAKE) --no-print-directory "$(MICROMAMBA)" && \
	"$(MICROMAMBA)" create --yes --quiet --prefix "$(1)" --override-channels --channel conda-forge $(2) && \
	echo "$(2)" > "$(1)/.specs"; }

.PHONY: setup setup-test
setup: ## install what the build needs
	$(call apt,$(APT_BUILD))
	$(call conda_env,$(OPENCV),'libopencv=4.11=headless*')
	@mkdir -p "$(CACHE)/pkgconfig"
	@printf '%s\n' 'Name: OpenCV' 'Description: The modules that Limbic links' 'Version: 4.11' \
		'Cflags: -I$(OPENCV)/include/opencv4' \
		'Libs: -L$(OPENCV)/lib -Wl,-rpath,$(OPENCV)/lib -Wl,-rpath-link,$(OPENCV)/lib $(OPENCV_MODULES:%=-lopencv_%)' \
		> "$(CACHE)/pkgconfig/opencv4.pc"

setup-test: setup
	$(call apt,$(APT_TEST))

$(CACHE)/bin/micromamba:
	$(call download,$@,$(MICROMAMBA_URL)/micromamba-$(word 1,$(MICROMAMBA_BUILD)),$(word 2,$(MICROMAMBA_BUILD)))
	chmod +x "$@"
