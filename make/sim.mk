# The head in Gazebo. Only these targets need Gazebo, which has an environment of its own.

GAZEBO := $(CACHE)/gazebo
APT_SIM := libegl-mesa0 libgl1-mesa-dri

.PHONY: setup-sim bridge sim test-sim

setup-sim: setup
	$(call apt,$(APT_SIM))
	$(call conda_env,$(GAZEBO),gz-sim8 ffmpeg)
	@printf '%s\n' 'Name: gz-transport' 'Description: What the bridge links' 'Version: 13' \
		'Cflags: $(addprefix -isystem $(GAZEBO)/include/,gz/transport13 gz/msgs10 gz/utils2 gz/math7 .)' \
		'Libs: -L$(GAZEBO)/lib -Wl,-rpath,$(GAZEBO)/lib -Wl,-rpath-link,$(GAZEBO)/lib -lgz-transport13 -lstdc++' \
		> "$(CACHE)/pkgconfig/limbic-gazebo.pc"

bridge: setup-sim
	go build -tags gazebo -o bin/ ./cmd/gzbridge ./cmd/gzplay

sim: build bridge ## watch the head in Gazebo (a 0.8 GB download the first time)
	bin/gzplay -gazebo "$(GAZEBO)" -world "$(CURDIR)/launch/gazebo" $(if $(DISPLAY),-window) -- --dashboard

test-sim: setup-test build bridge ## test the head in closed loop with Gazebo
	go vet -tags gazebo ./cmd/gz... ./internal/gazebo/... ./test/sim
	LIMBIC_GAZEBO="$(GAZEBO)" go test -tags gazebo -count 1 -v -timeout 15m ./test/sim
